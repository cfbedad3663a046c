# Two replicas on one Redis, behind nginx at https://HOST/fitline/.
# Put cert.pem and key.pem in deploy/tls, then: docker compose -f deploy/compose.yaml up --build
name: fitline

x-fitline: &fitline
  build: ..
  read_only: true
  cap_drop: [ALL]
  restart: unless-stopped
  depends_on: [redis]
  # nginx finds the replicas by this one name.
  networks: {default: {aliases: [replicas]}}
  environment:
    FITLINE_PREFIX: /fitline
    FITLINE_REDIS_URL: redis://redis:6379/0
    # The replicas publish no port, so only nginx reaches them.
    FITLINE_TRUSTED_PROXIES: 10.0.0.0/8 172.16.0.0/12 192.168.0.0/16

services:
  fitline-1: *fitline
  fitline-2: *fitline
  redis:
    image: redis:7.0-alpine
    # Fitline has the append-only file rewritten when a class ends. A snapshot would keep its names.
    command: [redis-server, --appendonly, "yes", --save, ""]
    restart: unless-stopped
    volumes: [rooms:/data]
  nginx:
    image: nginx:stable-alpine
    restart: unless-stopped
    depends_on: [fitline-1, fitline-2]
    ports: ["443:443"]
    volumes:
      - ./nginx.conf:/etc/nginx/conf.d/default.conf:ro
      - ./tls:/etc/nginx/tls:ro

volumes:
  rooms:
