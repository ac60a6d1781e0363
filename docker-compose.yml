# Spyhop on PostgreSQL and Redis. Copy .env.example to .env and fill it in first (docs/deploying.md).

x-spyhop: &spyhop
  build:
    context: .
    args:
      SPYHOP_EXTRAS: ${SPYHOP_EXTRAS:-}
  restart: unless-stopped
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  # A worker finishes what it has begun, and a mail server may take its time.
  stop_grace_period: 30s
  env_file: .env
  environment:
    DATABASE_URL: postgres://spyhop@postgres:5432/spyhop
    # Apart from the URL, so that no character of it needs escaping.
    PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    REDIS_URL: redis://redis:6379/0
    SPYHOP_URL: ${SPYHOP_URL:-http://127.0.0.1:8000}
  volumes:
    - home:/data
  logging: &logging
    driver: local
  depends_on:
    migrate:
      condition: service_completed_successfully
    redis:
      condition: service_healthy
  healthcheck: &healthcheck
    test: [CMD, python, -c, "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/healthz'); exit(c.getresponse().status != 200)"]
    interval: 10s
    timeout: 5s
    start_period: 30s

services:
  migrate:
    <<: *spyhop
    command: [spyhop, run, migrate]
    restart: "no"
    healthcheck:
      disable: true
    depends_on:
      postgres:
        condition: service_healthy

  web:
    <<: *spyhop
    command: [spyhop, run, web, --host, 0.0.0.0, --port, "8000", --processes, "${WEB_PROCESSES:-2}"]
    ports:
      - "${WEB_PORT:-127.0.0.1:8000}:8000"
    ulimits:
      nofile: 65536

  bots:
    <<: *spyhop
    command: [spyhop, run, bots, --port, "8000"]

  # Mail, clocks and tournaments.
  chores:
    <<: *spyhop
    command: [spyhop, run, chores, --port, "8000"]

  scheduler:
    <<: *spyhop
    command: [spyhop, run, scheduler, --port, "8000"]

  smtp:
    <<: *spyhop
    command: [spyhop, run, smtp, --host, 0.0.0.0, --port, "2525"]
    ports:
      - "${SMTP_PORT:-127.0.0.1:2525}:2525"
    healthcheck:
      <<: *healthcheck
      test: [CMD, python, -c, "import smtplib; smtplib.SMTP('127.0.0.1', 2525, 'localhost').quit()"]

  postgres:
    image: postgres:15.14-bookworm
    restart: unless-stopped
    stop_grace_period: 1m
    shm_size: 256mb
    environment:
      POSTGRES_USER: spyhop
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    volumes:
      - database:/var/lib/postgresql/data
    logging: *logging
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --port, "5432", --username, spyhop]
      interval: 2s
      retries: 30

  redis:
    image: redis:7.0.15-bookworm
    restart: unless-stopped
    # It carries only nudges, so nothing needs saving.
    command: [redis-server, --port, "6379", --save, ""]
    logging: *logging
    healthcheck:
      test: [CMD, redis-cli, -p, "6379", ping]
      interval: 2s
      retries: 30

volumes:
  database:
  # The secret key, and outbox/ if no mail server is set.
  home:
