name: lucie

services:
  proxy:
    image: caddy:2-alpine
    restart: unless-stopped
    extends:
      file: docker/ports.yml
      service: ports${LUCIE_DOMAIN:+-with-domain}
    environment:
      DOMAIN: ${LUCIE_DOMAIN:-}
      ACME_DIRECTORY: ${LUCIE_ACME_DIRECTORY:-https://acme-v02.api.letsencrypt.org/directory}
      # Who may say where a request is from. The default is the container itself, and so nobody.
      OUTER_PROXY: ${LUCIE_OUTER_PROXY:-127.0.0.1}
    volumes:
      - ./docker/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    depends_on:
      lucie:
        condition: service_healthy

  lucie:
    build: .
    init: true
    restart: unless-stopped
    deploy:
      replicas: ${LUCIE_SERVERS:-1}
    environment:
      LUCIE_REDIS: ${LUCIE_REDIS:-redis://redis:6379}
      # No port is published, and Docker gives the proxy an address in one of these networks.
      LUCIE_TRUSTED_PROXY: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
      LUCIE_TIMEZONE: ${LUCIE_TIMEZONE:-UTC}
      LUCIE_PUBLIC_URL: ${LUCIE_PUBLIC_URL:-${LUCIE_DOMAIN:+https://${LUCIE_DOMAIN}}}
      LUCIE_MOVED_TO: ${LUCIE_MOVED_TO:-}
      LUCIE_BACKUPS: /backups
      LUCIE_ALLOW_ORIGIN: ${LUCIE_ALLOW_ORIGIN:-}
      LUCIE_NOTIFY_ORIGIN: ${LUCIE_NOTIFY_ORIGIN:-}
      LUCIE_WORKERS: ${LUCIE_WORKERS:-1}
      LUCIE_LAN_ADDRESS: ${LUCIE_LAN_ADDRESS:-none}
      LUCIE_KEEP_DAYS: ${LUCIE_KEEP_DAYS:-}
      LUCIE_DAILY_SECRET: ${LUCIE_DAILY_SECRET:-}
      LUCIE_ADMIN_KEY: ${LUCIE_ADMIN_KEY:-}
      LUCIE_ALLOW_DATA_LOSS: ${LUCIE_ALLOW_DATA_LOSS:-}
      LUCIE_NO_LIMITS: ${LUCIE_NO_LIMITS:-}
      LUCIE_SITES: ${LUCIE_SITES:+/etc/lucie/sites.toml}
      LUCIE_BLOCKED_WORDS: ${LUCIE_BLOCKED_WORDS:+/etc/lucie/blocked-words.txt}
    volumes:
      - type: bind
        source: ${LUCIE_SITES:-/dev/null}
        target: /etc/lucie/sites.toml
        read_only: true
      - type: bind
        source: ${LUCIE_BLOCKED_WORDS:-/dev/null}
        target: /etc/lucie/blocked-words.txt
        read_only: true
      # A folder of the host, which outlasts `down --volumes`.
      - &backups
        type: bind
        source: ${LUCIE_BACKUPS:-./backups}
        target: /backups
        bind:
          create_host_path: true
    cap_drop: [ALL]
    depends_on:
      redis:
        condition: service_healthy
      backups-folder:
        condition: service_completed_successfully

  # Docker makes the folder for root. This gives a new one to the servers' user, and ends.
  backups-folder:
    image: caddy:2-alpine
    command: [sh, -c, 'ls -A /backups | grep -q . || install -d -o 10001 -m 700 /backups']
    network_mode: none
    volumes:
      - *backups

  # No port is published: only the servers can reach it.
  redis:
    image: redis:8-alpine
    restart: unless-stopped
    command: [sh, /start-redis.sh]
    environment:
      LUCIE_MAX_MEMORY: ${LUCIE_MAX_MEMORY:-}
    volumes:
      - races:/data
      - ./docker/start-redis.sh:/start-redis.sh:ro
    healthcheck:
      # redis-cli exits with 0 even when the answer is an error, as it is while Redis loads its data.
      test: [CMD-SHELL, "redis-cli ping | grep -q PONG"]
      interval: 2s
      timeout: 3s
      retries: 5
      start_period: 60s

volumes:
  races:
  certificates:
