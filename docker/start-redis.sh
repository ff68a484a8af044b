#!/bin/sh
# Starts the Redis of docker-compose.yml, in its data folder. Arguments go to redis-server.
set -eu

# A crash can cut the log's last write. Left to itself, Redis would keep half of it and apply that later.
log=appendonlydir/$(awk '$6 == "i" { name = $2 } END { print name }' appendonlydir/*.manifest 2>/dev/null || :)
if [ -f "$log" ] && ! report=$(redis-check-aof "$log"); then
    unread=$(echo "$report" | sed -n 's/.*diff=\([0-9]*\).*/\1/p')
    # A whole write after the damage was acknowledged. Redis then refuses the log, and says why.
    if [ -n "$unread" ] && ! tail -c "$unread" "$log" | tr -d '\0' | tr '\r\n' 'rn' | grep -aq 'rnEXECrn'; then
        cp -p "$log" before-repair.aof
        truncate -s $(($(wc -c < "$log") - unread)) "$log"
        echo "The log ended in the middle of a write, and is repaired. The original is before-repair.aof."
    fi
fi

# Half of the memory, since Redis can need as much again while it rewrites its files.
bytes=$(($(awk '$1 == "MemTotal:" { print $2 }' /proc/meminfo) * 1024))
for file in /sys/fs/cgroup/memory.max /sys/fs/cgroup/memory/memory.limit_in_bytes; do
    limit=$(cat "$file" 2>/dev/null || echo max)
    if [ "$limit" != max ] && [ "$limit" -lt "$bytes" ]; then bytes=$limit; fi
done

# The image's own entry point gives up root.
exec $(command -v docker-entrypoint.sh) redis-server --appendonly yes --appendfsync always \
    --aof-load-truncated no --maxmemory "${LUCIE_MAX_MEMORY:-$((bytes / 2000000))}m" "$@"
