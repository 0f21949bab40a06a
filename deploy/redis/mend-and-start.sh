#!/bin/sh
# Starts Redis, after removing what a power cut can leave at the end of its append-only file.
#
# A write is acknowledged only once it is whole on the disk, so zeros at the end never were. Redis
# itself drops a last write that is cut short, but refuses one that ends in zeros.
set -eu

longest_write=1048576
manifest=/data/appendonlydir/appendonly.aof.manifest
name=$([ ! -f "$manifest" ] || awk '/ type i/ { name = $2 } END { print name }' "$manifest")
file=/data/appendonlydir/$name

refuse() {
    echo "lettrine: $1" >&2
    exit 1
}

# Every whole command ends in a line feed.
if [ -n "$name" ] && [ -s "$file" ] && [ "$(tail -c 1 "$file" | od -An -tu1)" -ne 10 ]; then
    zeros=$(tail -c $longest_write "$file" | od -An -v -tu1 -w1 | awk '$1 != 0 { last = NR } END { print NR - last }')
    [ "$zeros" -lt $longest_write ] ||
        refuse "$file ends in more zeros than one write, so turns may be lost. Restore a backup into an empty stack."

    # Named by its contents, so that a Redis that keeps restarting makes no second copy.
    copy=/data/repairs/$name.$(cksum <"$file" | tr ' ' .)
    if [ ! -f "$copy" ] && ! { mkdir -p /data/repairs && cp "$file" "$copy.tmp" && sync "$copy.tmp" && mv "$copy.tmp" "$copy"; }; then
        rm -f "$copy.tmp"
        refuse "$file needs a repair, and the disk has no room for a copy. Free some space."
    fi
    truncate -s "-$zeros" "$file"
    echo "lettrine: $file ends in an unfinished write, as after a power cut. $zeros zeros were removed," \
        "and a copy is kept as $copy. If Redis refuses the rest, it is damaged: restore a backup." >&2
fi

exec docker-entrypoint.sh "$@"
