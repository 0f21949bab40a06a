# `docker compose up` serves Lettrine on port 8000. docs/operators/deploying.md explains the rest.
name: lettrine

x-kept-running: &kept-running
  restart: unless-stopped
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: json-file
    options: { max-size: 10m, max-file: "3" }
  depends_on:
    secrets: { condition: service_completed_successfully }

x-image: &image
  image: ${LETTRINE_IMAGE:-lettrine}
  pull_policy: never
  read_only: true
  cap_drop: [ALL]

x-settings: &settings
  LETTRINE_REDIS_URL_FILE: /secrets/redis-url
  LETTRINE_BUS_URL_FILE: /secrets/bus-url
  LETTRINE_DATABASE_URL_FILE: /secrets/database-url
  LETTRINE_BACKUPS:
  LETTRINE_BACKUPS_KEPT:
  LETTRINE_CELERY_POOLS: ${LETTRINE_CELERY_POOLS:-external}
  LETTRINE_LOG_LEVEL:
  LETTRINE_METRICS_TOKEN:
  LETTRINE_PUSH_CONTACT:
  LETTRINE_PUSH_HOSTS:
  LETTRINE_RATE_LIMITS:
  LETTRINE_WAIT_FOR_REPLICA:
  # Only the proxy can reach a gateway, and Docker gives it an address in one of these.
  LETTRINE_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
  LETTRINE_PROXY_ADDRESS: lettrine-proxy:80

x-service: &service
  <<: [*kept-running, *image]
  init: true
  environment: *settings
  volumes: ["secrets:/secrets:ro"]
  # The data folder is only a cache, and each replica has its own.
  tmpfs: [/tmp, "/data:uid=10001,mode=700"]
  deploy:
    replicas: ${LETTRINE_REPLICAS:-1}
  depends_on:
    secrets: { condition: service_completed_successfully }
    redis: { condition: service_started }
    bus: { condition: service_started }
    postgres: { condition: service_started }

x-on-disk: &on-disk
  <<: *service
  volumes: ["secrets:/secrets:ro", "data:/data"]
  tmpfs: [/tmp]

x-pool: &pool
  <<: *service
  # On SIGTERM, Celery finishes the jobs in hand.
  stop_grace_period: 30s

x-redis: &redis
  <<: *kept-running
  image: ${REDIS_IMAGE:-redis:7.2-bookworm}
  healthcheck:
    test: REDISCLI_AUTH=$$(cat /secrets/redis-password) redis-cli ping | grep -q PONG
    interval: 10s
    start_period: 2m

services:
  proxy:
    <<: *kept-running
    image: ${CADDY_IMAGE:-caddy:2}
    cap_drop: [ALL]
    cap_add: [NET_BIND_SERVICE]
    ports: ["${LETTRINE_HTTP:-8000}:80"]
    networks:
      # While this container is down, the host's network is asked for its name, and may have a "proxy".
      front: { aliases: [lettrine-proxy] }
    environment:
      LETTRINE_SITE: ":80"
      LETTRINE_FRONT_PROXIES: ${LETTRINE_FRONT_PROXIES:-127.0.0.1}
    volumes: ["./deploy/Caddyfile:/etc/caddy/Caddyfile:ro", "proxy:/data"]
    depends_on: [gateway]
    healthcheck:
      # Through a gateway, so that `up --wait` returns once a game can be played.
      test: wget -q -O /dev/null http://127.0.0.1:8080/health
      interval: 10s
      start_period: 2m

  gateway: { <<: *service, command: lettrine serve gateway, networks: [front, default] }
  game: { <<: *service, command: lettrine serve game }
  duplicate: { <<: *service, command: lettrine serve duplicate }
  tournaments: { <<: *service, command: lettrine serve tournaments }
  scoring: { <<: *service, command: lettrine serve scoring }
  bag: { <<: *service, command: lettrine serve bag }
  matchmaking: { <<: *service, command: lettrine serve matchmaking }
  workers: { <<: *service, command: lettrine serve workers }
  # It takes in any word lists that it finds in the volume, and keeps its indexes there.
  dictionary: { <<: *on-disk, command: lettrine serve dictionary }
  # The operator's commands are run here, and a backup's file may not fit in memory.
  records: { <<: *on-disk, command: lettrine serve records }

  # Celery's pools: bots, tops and hints, and then reviews, analyses and audits.
  play:
    <<: *pool
    command: celery --app lettrine.workers.tasks worker --queues play --without-gossip --without-mingle
  analysis:
    <<: *pool
    command: celery --app lettrine.workers.tasks worker --queues analysis --without-gossip --without-mingle
    # On a busy machine, it gives way to play.
    cpu_shares: 256

  backups:
    <<: *service
    command: lettrine schedule-backups
    environment:
      <<: *settings
      LETTRINE_BACKUP_DIR: /backups
    # The volume, unless the operator names a folder of the host.
    volumes: ["secrets:/secrets:ro", "${LETTRINE_BACKUP_DIR:-backups}:/backups"]
    deploy:
      replicas: 1

  redis:
    <<: *redis
    entrypoint: sh /etc/lettrine/mend-and-start.sh
    command: redis-server /etc/lettrine/store.conf --maxmemory ${LETTRINE_REDIS_MEMORY:-2gb}
    volumes: ["./deploy/redis:/etc/lettrine:ro", "secrets:/secrets:ro", "redis:/data"]

  bus:
    <<: *redis
    command: redis-server /etc/lettrine/bus.conf --maxmemory ${LETTRINE_BUS_MEMORY:-512mb}
    volumes: ["./deploy/redis:/etc/lettrine:ro", "secrets:/secrets:ro"]
    tmpfs: [/data]

  postgres:
    <<: *kept-running
    image: ${POSTGRES_IMAGE:-postgres:17-bookworm}
    environment:
      # From version 18, the image's default is elsewhere, and it refuses a volume here.
      PGDATA: /var/lib/postgresql/data
      POSTGRES_USER: lettrine
      POSTGRES_PASSWORD_FILE: /secrets/postgres-password
    volumes: ["secrets:/secrets:ro", "postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: pg_isready --quiet --host 127.0.0.1 --username lettrine
      interval: 10s
      start_period: 2m

  # Runs first, and ends. It is also where the image of every Lettrine service is built.
  secrets:
    <<: *image
    build:
      context: .
      dockerfile: deploy/Dockerfile
      args: [PYTHON_IMAGE]
    command: python /opt/deploy/make_secrets.py
    network_mode: none
    volumes: ["secrets:/secrets"]
    healthcheck: { disable: true }

networks:
  front:
  default:

volumes:
  secrets:
  data:
  backups:
  redis:
  postgres:
  proxy:
