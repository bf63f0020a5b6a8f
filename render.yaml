services:
  - type: web
    name: codeclash
    runtime: docker
    plan: starter
    healthCheckPath: /healthz
    envVars:
      - key: DATABASE_URL
        fromDatabase:
          name: codeclash-games
          property: connectionString
      - key: CODECLASH_BEHIND_HTTPS
        value: "true"
      - key: CODECLASH_CLIENT_IP_HEADER
        value: True-Client-IP
      # Render passes on no port for the relay, so calls have to find a direct way.
      - key: CODECLASH_STUN_URL
        value: stun:stun.cloudflare.com:3478

databases:
  - name: codeclash-games
    plan: basic-256mb
    ipAllowList: []
