#!/bin/sh
# Starts Redis, after removing what a power cut can leave at the end of its append-only file.
#
# A write is acknowledged only once it is whole on the disk, so an unfinished one never was. Redis drops
# a last command that is cut short, but it refuses zeros. It also leaves the start of an unfinished
# transaction in the file, and carries that out at a later start, which can store a turn twice.
set -eu
export LC_ALL=C

data=${REDIS_DATA:-/data}
longest_write=1048576
manifest=$data/appendonlydir/appendonly.aof.manifest
name=$([ ! -f "$manifest" ] || awk '/ type i/ { name = $2 } END { print name }' "$manifest")
file=$data/appendonlydir/$name

refuse() {
    echo "lettrine: $1" >&2
    exit 1
}

the_end() {
    tail -c $longest_write "$file"
}

count_last_zeros() {
    [ "$(tail -c 1 "$file" | od -An -tu1)" -eq 0 ] || { echo 0 && return; }
    the_end | od -An -v -tu1 -w1 | awk '$1 != 0 { last = NR } END { print NR - last }'
}

# Of the first $1 bytes of the end, those from the last MULTI on, unless a whole EXEC follows it.
count_unfinished() {
    the_end | head -c "$1" | awk -v size="$1" '
        { at += length($0) + 1 }
        before == "*1\r" && $0 == "MULTI\r" { unfinished = size - at + 15 }
        before == "*1\r" && $0 == "EXEC\r" && at <= size { unfinished = 0 }
        { before = last; last = $0 }
        END { print unfinished + 0 }'
}

if [ -n "$name" ] && [ -s "$file" ]; then
    zeros=$(count_last_zeros)
    [ "$zeros" -lt $longest_write ] ||
        refuse "$file ends in more zeros than one write, so turns may be lost. Restore a backup into an empty stack."
    removed=$((zeros + $(count_unfinished $(($(the_end | wc -c) - zeros)))))

    # Every whole command ends in a line feed.
    if [ "$removed" -gt 0 ] || [ "$(tail -c 1 "$file" | od -An -tu1)" -ne 10 ]; then
        # Named by its contents, so that a Redis that keeps restarting makes no second copy.
        copy=$data/repairs/$name.$(cksum <"$file" | tr ' ' .)
        mkdir -p "$data/repairs"
        if [ ! -f "$copy" ] && ! { cp "$file" "$copy.tmp" && sync "$copy.tmp" && mv "$copy.tmp" "$copy"; }; then
            rm -f "$copy.tmp"
            refuse "$file needs a repair, and the disk has no room for a copy. Delete old ones from $data/repairs."
        fi
        truncate -s "-$removed" "$file"
        echo "lettrine: $file ends in an unfinished write, as after a power cut. $removed bytes were removed," \
            "and a copy is kept as $copy. If Redis refuses the rest, it is damaged: restore a backup." >&2
    fi
fi

exec docker-entrypoint.sh "$@"
