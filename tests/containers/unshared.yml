# An overlay: the dictionary's replicas do without their volume too, as on separate machines.
services:
  dictionary:
    volumes: !override ["secrets:/secrets:ro"]
    tmpfs: !override [/tmp, "/data:uid=10001,mode=700"]
