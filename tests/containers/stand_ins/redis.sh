#!/bin/sh
# The server runs as `redis`, who is given the working folder.
set -eu
if [ "$1" = redis-server ] && [ "$(id -u)" = 0 ]; then
    chown -R redis .
    exec setpriv --reuid redis --regid redis --clear-groups "$@"
fi
exec "$@"
