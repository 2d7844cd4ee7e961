services:
  alenkin:
    build: .
    image: alenkin
    restart: unless-stopped
    # The token, and any other setting, such as ALENKIN_OWNER or ALENKIN_BACKUPS_KEPT.
    env_file: .env
    # These win over .env, whose values would be those for a bot outside a container.
    environment:
      DATABASE_URL: sqlite:///data/alenkin.db
      ALENKIN_BACKUP_FOLDER: /backups
      ALENKIN_MONITOR_LISTEN: 0.0.0.0:9090
      ALENKIN_WEBHOOK_LISTEN: 0.0.0.0:8080
      ALENKIN_APP_LISTEN: 0.0.0.0:8080
    volumes:
      - data:/data
      # For another disk, name a folder there that user 10001 owns, as in /mnt/backups:/backups.
      - backups:/backups
    # ports:
    #   - 127.0.0.1:9090:9090 # /healthz and /metrics
    #   - 127.0.0.1:8080:8080 # the graphic table and the webhook, for a reverse proxy on the host
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    logging:
      driver: local

  # HTTPS for the graphic table, at the host of ALENKIN_APP_URL: `docker compose --profile app up --detach`.
  caddy:
    profiles: [app]
    image: caddy:2
    restart: unless-stopped
    environment:
      APP_URL: ${ALENKIN_APP_URL:-}
    command:
      - sh
      - -c
      - host=$${APP_URL#*://}; exec caddy reverse-proxy --from "$${host%%/*}" --to alenkin:8080
    ports:
      - 80:80
      - 443:443
    volumes:
      - certificates:/data
    logging:
      driver: local

volumes:
  data:
  backups:
  certificates:
