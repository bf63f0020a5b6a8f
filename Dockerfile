FROM rust:1.100-slim-trixie AS build
WORKDIR /source
RUN rustup target add wasm32-unknown-unknown
COPY . .
RUN cargo build --release --locked && strip target/release/codeclash

FROM debian:trixie-slim
RUN useradd --uid 10001 codeclash && install -d -o codeclash /data
COPY --from=build /source/target/release/codeclash /usr/local/bin/codeclash
USER 10001
# Mount a volume at /data, or point DATABASE_URL at PostgreSQL.
ENV CODECLASH_HOST=0.0.0.0 DATABASE_URL=sqlite:///data/codeclash.db CODECLASH_LOG_JSON=true
EXPOSE 3000 3478/tcp 3478/udp
CMD ["codeclash"]
