# Spyhop on PostgreSQL and Redis. Put POSTGRES_PASSWORD in .env first (docs/running.md).
services:
  spyhop:
    build: .
    restart: unless-stopped
    init: true
    ports:
      - "127.0.0.1:8000:8000"
    env_file: .env
    environment:
      DATABASE_URL: postgres://spyhop@postgres/spyhop
      PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
      REDIS_URL: redis://redis:6379/0
      SPYHOP_URL: ${SPYHOP_URL:-http://127.0.0.1:8000}
    volumes:
      - home:/data
    depends_on:
      postgres:
        condition: service_healthy
      redis:
        condition: service_started

  postgres:
    image: postgres:15-bookworm
    restart: unless-stopped
    environment:
      POSTGRES_USER: spyhop
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "spyhop"]
      interval: 2s
      retries: 30

  redis:
    image: redis:7.0-bookworm
    restart: unless-stopped
    # It carries only nudges, so nothing needs saving.
    command: ["redis-server", "--save", ""]

volumes:
  database:
  home:
