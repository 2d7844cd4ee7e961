FROM rust:1.95-bookworm AS build
WORKDIR /src

# The dependencies alone, as a layer that is built again only when they change.
COPY Cargo.toml Cargo.lock ./
RUN mkdir -p src benches/history benches/speed tests \
    && touch src/lib.rs tests/main.rs benches/league.rs benches/thinking.rs benches/history/main.rs benches/speed/main.rs \
    && cargo build --release --locked --lib \
    && cargo clean --release --locked --package alenkin

COPY . .
RUN cargo build --release --locked

# SQLite, the root certificates and the time zones are inside the binary.
FROM debian:bookworm-slim
RUN useradd --system --uid 10001 --no-create-home alenkin \
    && install --directory --owner alenkin --mode 0700 /data /backups
COPY --from=build /src/target/release/alenkin /usr/local/bin/alenkin
USER 10001
WORKDIR /data
# Nothing reaches these ports from outside unless they are published.
ENV DATABASE_URL=sqlite:///data/alenkin.db \
    ALENKIN_BACKUP_FOLDER=/backups \
    ALENKIN_APP_LISTEN=0.0.0.0:8080 \
    ALENKIN_MONITOR_LISTEN=0.0.0.0:9090 \
    ALENKIN_WEBHOOK_LISTEN=0.0.0.0:8080
VOLUME /data /backups
HEALTHCHECK --interval=30s --timeout=10s --start-period=30s CMD ["alenkin", "health"]
ENTRYPOINT ["alenkin"]
