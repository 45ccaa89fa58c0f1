name: tutorgate

x-tutorgate: &tutorgate
  build: .
  env_file:
    - path: .env
      required: false
  environment:
    REDIS_URL: redis://redis:6379
  volumes:
    # With TUTORGATE_COURSE=courses, the same .env works inside and outside Docker.
    - ./courses:/home/tutor/courses:ro
  extra_hosts: ["host.docker.internal:host-gateway"]  # for a model server on this machine
  depends_on:
    redis:
      condition: service_healthy
  init: true
  restart: unless-stopped
  stop_grace_period: 30s
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging: &logging
    driver: local  # rotates by itself

services:
  bot:
    <<: *tutorgate
    # Before you publish beyond 127.0.0.1, remove the last flag and set TUTORGATE_API_TOKEN.
    command: tutorgate serve --host 0.0.0.0 --published-on-loopback
    ports:
      - 127.0.0.1:8080:8080
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8080/healthz')"]
      interval: 15s
      timeout: 10s
      start_period: 60s

  worker:
    <<: *tutorgate
    command: tutorgate worker
    healthcheck:
      test: [CMD, tutorgate, worker, --check]
      interval: 30s
      timeout: 15s
      start_period: 60s

  redis:
    image: redis:7.2-alpine
    command: >-
      redis-server --appendonly yes --appendfsync always
      --maxmemory 512mb --maxmemory-policy noeviction
    volumes:
      - redis:/data
    healthcheck:
      test: [CMD-SHELL, "redis-cli ping | grep -q PONG"]
      interval: 2s
      timeout: 3s
      retries: 30
    restart: unless-stopped
    logging: *logging

volumes:
  redis:
