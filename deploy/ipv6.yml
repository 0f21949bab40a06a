# An overlay: the proxy sees each IPv6 player's own address, so that they do not all share one rate limit.
# It needs Docker Engine 27 or later.
networks:
  front:
    enable_ipv6: true
