# An overlay: no replica has the data volume, as on separate machines.

services:
  dictionary:
    volumes: !override ["secrets:/secrets:ro"]
    tmpfs: !override [/tmp, "/data:uid=10001,mode=700"]
  records:
    volumes: !override ["secrets:/secrets:ro"]
    tmpfs: !override [/tmp, "/data:uid=10001,mode=700"]
