services:
  alenkin:
    build: .
    image: alenkin
    restart: unless-stopped
    env_file: .env
    # These win over .env, whose values would be those for a bot outside a container.
    environment:
      DATABASE_URL: sqlite:///data/alenkin.db
      ALENKIN_MONITOR_LISTEN: 0.0.0.0:9090
      ALENKIN_WEBHOOK_LISTEN: 0.0.0.0:8080
    volumes:
      - data:/data
    # ports:
    #   - 127.0.0.1:9090:9090 # /healthz and /metrics
    #   - 127.0.0.1:8080:8080 # the webhook, for a reverse proxy on the host
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    logging:
      driver: local

volumes:
  data:
