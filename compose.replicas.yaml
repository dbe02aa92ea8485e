# Replicas behind Discord's HTTP endpoint, sharing PostgreSQL. See docs/operations.md.
# .env needs DOMAIN and POSTGRES_PASSWORD beside the token.
name: clocksbot

services:
  bot:
    build: .
    env_file: .env
    environment:
      CLOCKS_STORE: postgres://clocks@postgres/clocks
      PGPASSWORD: ${POSTGRES_PASSWORD:?add POSTGRES_PASSWORD to .env}
      CLOCKS_INTERACTIONS_ADDR: ":8080"
      CLOCKS_METRICS_ADDR: ":9090"
      # Docker would restart even after exit code 2, so the bot waits, unhealthy, instead.
      CLOCKS_WAIT_ON_SETUP_ERROR: "1"
    deploy:
      replicas: 2
    depends_on:
      postgres:
        condition: service_healthy
    read_only: true
    restart: unless-stopped
    stop_grace_period: 45s

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: clocks
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?add POSTGRES_PASSWORD to .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, clocks]
      interval: 2s
      retries: 30
    restart: unless-stopped

  # Discord calls only HTTPS. Caddy gets the certificate and spreads the requests.
  proxy:
    image: caddy:2.11 # Version 2.6 fails requests after a replica dies.
    ports: ["80:80", "443:443"]
    configs:
      - source: caddy
        target: /etc/caddy/Caddyfile
    volumes:
      - certificates:/data
    restart: unless-stopped

configs:
  caddy:
    content: |
      ${DOMAIN:?add DOMAIN, this machine's public host name, to .env} {
        reverse_proxy /interactions {
          dynamic a bot 8080 {
            refresh 5s
          }
          lb_try_duration 1s
        }
      }

volumes:
  postgres:
  certificates:
