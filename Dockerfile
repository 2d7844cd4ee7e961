FROM rust:1.95-bookworm AS build
WORKDIR /src
COPY . .
RUN cargo build --release --locked

# SQLite, the root certificates and the time zones are inside the binary.
FROM debian:bookworm-slim
RUN useradd --system --uid 10001 --no-create-home alenkin \
    && install --directory --owner alenkin /data
COPY --from=build /src/target/release/alenkin /usr/local/bin/alenkin
USER 10001
WORKDIR /data
ENV DATABASE_URL=sqlite:///data/alenkin.db
VOLUME /data
ENTRYPOINT ["alenkin"]
