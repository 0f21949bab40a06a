# An overlay: the store becomes a Redis Cluster of three primaries, each with a replica.
#
# Nodes remember each other by address, so each has a fixed one. All answer to the name `redis`,
# so that a service can start whichever of them is down.

x-node: &node
  image: ${REDIS_IMAGE:-redis:7.2-bookworm}
  entrypoint: sh /etc/lettrine/mend-and-start.sh
  command: redis-server /etc/lettrine/node.conf --maxmemory ${LETTRINE_REDIS_MEMORY:-2gb}
  restart: unless-stopped
  logging:
    driver: json-file
    options: { max-size: 10m, max-file: "3" }
  depends_on:
    secrets: { condition: service_completed_successfully }
  healthcheck:
    test: REDISCLI_AUTH=$$(cat /secrets/redis-password) redis-cli cluster info | grep -q cluster_state:ok
    interval: 10s
    start_period: 2m

services:
  redis:
    <<: *node
    volumes: ["./deploy/redis:/etc/lettrine:ro", "secrets:/secrets:ro", "node-1:/data"]
    networks:
      default: { aliases: [redis], ipv4_address: "${LETTRINE_CLUSTER_NET:-172.29.77}.11" }
  redis-2:
    <<: *node
    volumes: ["./deploy/redis:/etc/lettrine:ro", "secrets:/secrets:ro", "node-2:/data"]
    networks:
      default: { aliases: [redis], ipv4_address: "${LETTRINE_CLUSTER_NET:-172.29.77}.12" }
  redis-3:
    <<: *node
    volumes: ["./deploy/redis:/etc/lettrine:ro", "secrets:/secrets:ro", "node-3:/data"]
    networks:
      default: { aliases: [redis], ipv4_address: "${LETTRINE_CLUSTER_NET:-172.29.77}.13" }
  redis-4:
    <<: *node
    volumes: ["./deploy/redis:/etc/lettrine:ro", "secrets:/secrets:ro", "node-4:/data"]
    networks:
      default: { aliases: [redis], ipv4_address: "${LETTRINE_CLUSTER_NET:-172.29.77}.14" }
  redis-5:
    <<: *node
    volumes: ["./deploy/redis:/etc/lettrine:ro", "secrets:/secrets:ro", "node-5:/data"]
    networks:
      default: { aliases: [redis], ipv4_address: "${LETTRINE_CLUSTER_NET:-172.29.77}.15" }
  redis-6:
    <<: *node
    volumes: ["./deploy/redis:/etc/lettrine:ro", "secrets:/secrets:ro", "node-6:/data"]
    networks:
      default: { aliases: [redis], ipv4_address: "${LETTRINE_CLUSTER_NET:-172.29.77}.16" }

  form-cluster:
    image: ${REDIS_IMAGE:-redis:7.2-bookworm}
    command: sh /etc/lettrine/form-cluster.sh ${LETTRINE_CLUSTER_NET:-172.29.77} 11 12 13 14 15 16
    user: redis
    volumes: ["./deploy/redis:/etc/lettrine:ro", "secrets:/secrets:ro"]
    tmpfs: [/data]
    depends_on: [redis, redis-2, redis-3, redis-4, redis-5, redis-6]

  gateway:
    depends_on:
      form-cluster: { condition: service_completed_successfully }
  backups:
    depends_on:
      form-cluster: { condition: service_completed_successfully }

networks:
  default:
    ipam:
      config:
        - subnet: ${LETTRINE_CLUSTER_NET:-172.29.77}.0/24
          ip_range: ${LETTRINE_CLUSTER_NET:-172.29.77}.128/25
          gateway: ${LETTRINE_CLUSTER_NET:-172.29.77}.1

volumes:
  node-1:
  node-2:
  node-3:
  node-4:
  node-5:
  node-6:
