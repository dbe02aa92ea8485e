# One bot on the gateway, with its data file in a volume: docker compose up -d --build
name: clocksbot

services:
  bot:
    build: .
    env_file: .env
    environment:
      # Docker would restart even after exit code 2, so the bot waits, unhealthy, instead.
      CLOCKS_WAIT_ON_SETUP_ERROR: "1"
    volumes:
      - data:/data
    read_only: true
    restart: unless-stopped
    stop_grace_period: 45s

volumes:
  data:
