build:
  docker:
    web: Dockerfile
setup:
  addons:
    - plan: heroku-postgresql:essential-0
      as: DATABASE
  config:
    CODECLASH_BEHIND_HTTPS: "true"
    CODECLASH_CLIENT_IP_HEADER: X-Forwarded-For
    CODECLASH_STUN_URL: stun:stun.cloudflare.com:3478
run:
  # A dyno's disk does not last, so it must not fall back on the image's SQLite file.
  web: case $DATABASE_URL in postgres*) exec codeclash ;; *) echo "Attach Heroku Postgres first." >&2; exit 1 ;; esac
