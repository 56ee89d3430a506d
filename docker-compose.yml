# Entaku on PostgreSQL. Put POSTGRES_PASSWORD and ENTAKU_HOST_KEY in a file named .env first: see docs/hosting.md.

services:
  app:
    build: .
    restart: unless-stopped
    ports:
      - "${ENTAKU_PUBLISH:-127.0.0.1:8000}:${ENTAKU_PORT:-8000}"
    environment:
      ENTAKU_HOST: ${ENTAKU_HOST:-0.0.0.0}
      ENTAKU_PORT: ${ENTAKU_PORT:-8000}
      ENTAKU_DATA_DIR: ${ENTAKU_DATA_DIR:-/data}
      ENTAKU_DATABASE_URL: ${ENTAKU_DATABASE_URL-postgresql://entaku@db/entaku}
      # Outside the address, so that any character may be in it.
      PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
      ENTAKU_HOST_KEY: ${ENTAKU_HOST_KEY:?Set ENTAKU_HOST_KEY in .env}
      # With no value here, each is passed on if .env sets it, and otherwise keeps Entaku's own default.
      ENTAKU_PUBLIC_URL:
      ENTAKU_TRUSTED_PROXIES:
      ENTAKU_RATE_LIMIT:
      ENTAKU_IDLE_SECONDS:
      ENTAKU_SIMULATOR_WORKERS:
      ENTAKU_CHARACTER_HOST:
    volumes:
      - data:/data
    depends_on:
      db:
        condition: service_healthy
    healthcheck:
      test: ["CMD", "python", "-c", "import urllib.request as u; u.urlopen('http://127.0.0.1:${ENTAKU_PORT:-8000}/healthz', timeout=4)"]
      interval: 15s
      timeout: 5s
      start_period: 30s

  db:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: entaku
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the image's first, temporary server answers on the socket only.
      test: ["CMD", "pg_isready", "--host=127.0.0.1", "--username=entaku"]
      interval: 5s
      timeout: 5s
      retries: 12

volumes:
  data:
  database:
