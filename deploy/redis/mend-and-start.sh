#!/bin/sh
# Starts Redis, after removing what a power cut can leave at the end of its append-only file.
#
# A write is acknowledged only once it is whole on the disk, so zeros at the end never were. Redis
# itself drops a last write that is cut short, but refuses one that ends in zeros.
set -eu

zeros_at_the_end() {
    tail -c 65536 "$1" | od -An -v -tu1 -w1 | awk '$1 != 0 { last = NR } END { print NR - last }'
}

manifest=/data/appendonlydir/appendonly.aof.manifest
name=$([ ! -f "$manifest" ] || awk '/ type i/ { name = $2 } END { print name }' "$manifest")
file=/data/appendonlydir/$name

# Every whole command ends in a line feed.
if [ -n "$name" ] && [ -s "$file" ] && [ "$(tail -c 1 "$file" | od -An -tu1)" -ne 10 ]; then
    mkdir -p /data/repairs
    copy=$(mktemp "/data/repairs/$name.XXXXXX")
    cp "$file" "$copy" && sync "$copy" || {
        rm -f "$copy"
        echo "lettrine: $file needs a repair, and the disk has no room for a copy. Free some space." >&2
        exit 1
    }
    while zeros=$(zeros_at_the_end "$file") && [ "$zeros" -gt 0 ]; do
        truncate -s "-$zeros" "$file"
    done
    echo "lettrine: Repaired $file: its last write was cut short, as by a power cut, and never acknowledged." \
        "A copy of the file is kept as $copy." >&2
fi

exec docker-entrypoint.sh "$@"
