# Two instances on PostgreSQL, behind Caddy. docs/deploying.md has the steps.
x-instance: &instance
  build: .
  restart: unless-stopped
  depends_on:
    postgres:
      condition: service_healthy

x-settings: &settings
  DATABASE_URL: postgres://codeclash@postgres/codeclash
  PGPASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
  CODECLASH_PUBLIC_URL: https://${CODECLASH_DOMAIN:?set it in .env}
  CODECLASH_CLIENT_IP_HEADER: X-Forwarded-For

services:
  # Each has a relay of its own, on a port of its own.
  one:
    <<: *instance
    environment:
      <<: *settings
      CODECLASH_RELAY_PORT: 3478
    ports: ["3478:3478/tcp", "3478:3478/udp"]

  two:
    <<: *instance
    environment:
      <<: *settings
      CODECLASH_RELAY_PORT: 3479
    ports: ["3479:3479/tcp", "3479:3479/udp"]

  postgres:
    image: postgres:18
    restart: unless-stopped
    environment:
      POSTGRES_USER: codeclash
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes: ["games:/var/lib/postgresql"]
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "codeclash"]
      interval: 2s
      retries: 30

  caddy:
    image: caddy:2
    restart: unless-stopped
    environment:
      CODECLASH_DOMAIN: ${CODECLASH_DOMAIN:?set it in .env}
      CODECLASH_INSTANCES: one:3000 two:3000
    ports: ["80:80", "443:443"]
    volumes: ["./deploy/Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]

volumes:
  games:
  certificates:
