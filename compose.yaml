# POSTGRES_PASSWORD and AKAPEN_URL come from the environment or from .env: see docs/deployment.md.
x-akapen: &akapen
  build: .
  init: true
  restart: unless-stopped
  volumes: [data:/data]
  environment:
    AKAPEN_URL: ${AKAPEN_URL:-http://localhost:8000}
    AKAPEN_TIME_ZONE: ${AKAPEN_TIME_ZONE:-UTC}
    DATABASE_URL: postgres://akapen:${POSTGRES_PASSWORD:?choose one, of letters and digits}@postgres/akapen
    CELERY_BROKER_URL: redis://redis
  depends_on:
    postgres: {condition: service_healthy}
    redis: {condition: service_started}

services:
  web:
    <<: *akapen
    command: web --host 0.0.0.0
    ports: ["127.0.0.1:8000:8000"]
  diaries:
    <<: *akapen
    command: worker diaries
  heavy:
    <<: *akapen
    command: worker heavy
  sweep:
    <<: *akapen
    command: sweep
  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: akapen
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username akapen
      interval: 5s
  redis:
    image: redis:7
    restart: unless-stopped

volumes:
  data:
  postgres:
