# Puts the store on a small disk, which `ballast` keeps mounted while Redis is down, and can fill.
services:
  ballast:
    image: ${REDIS_IMAGE}
    command: sleep infinity
    init: true
    network_mode: none
    volumes: ["redis:/data"]

volumes:
  redis:
    driver_opts: { type: tmpfs, device: tmpfs, o: size=384m }
