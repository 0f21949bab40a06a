#!/bin/sh
# form-cluster.sh NET HOST...: joins the nodes at NET.HOST into primaries with a replica each, once.
set -eu
REDISCLI_AUTH=$(cat /secrets/redis-password)
export REDISCLI_AUTH
net=$1
shift

nodes=""
for host; do
    timeout 120 sh -c "until redis-cli -h $net.$host ping 2>&1 | grep -q PONG; do sleep 0.2; done"
    nodes="$nodes $net.$host:6379"
done
if redis-cli -h "$net.$1" cluster info | grep -q '^cluster_slots_assigned:0'; then
    redis-cli --cluster create $nodes --cluster-replicas 1 --cluster-yes
fi
