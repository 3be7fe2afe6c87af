# One node:   SITE=games.example.org docker compose up -d
# Two nodes:  SITE=games.example.org docker compose --env-file deploy/cluster.env up -d

x-node: &node
  build: .
  command: [serve, --host, 0.0.0.0, --port, "8765", --no-bots, --key-file, /keys/bot.key]
  environment:
    PLAYHALL_DB: ${PLAYHALL_DB:-/data/playhall.db}
    PLAYHALL_BUS: ${PLAYHALL_BUS:-}
    PLAYHALL_PUBLIC_URL: https://${SITE:-localhost}/
    PLAYHALL_TRUSTED_PROXY: 172.29.87.0/24, fd7a:91a7:4a11::/64
    PLAYHALL_WAIT_FOR_DB: "300"
  volumes: ["data:/data", "keys:/keys"]
  networks:
    default:
      aliases: [playhall]
  healthcheck:
    test:
      - CMD
      - python
      - -c
      - import urllib.request; urllib.request.urlopen("http://127.0.0.1:8765/healthz")
    interval: 5s
    start_period: 300s
  restart: unless-stopped

services:
  server: *node

  # The bots get the bot key, but not the database, which holds every hand.
  bots:
    build: .
    command: workers --url http://playhall:8765 --key-file /keys/bot.key
    volumes: ["keys:/keys:ro"]
    depends_on:
      server:
        condition: service_healthy
    restart: unless-stopped

  caddy:
    image: caddy:2
    environment:
      SITE: ${SITE:-localhost}
      NODES: ${NODES:-server:8765}
    ports: ["80:80", "443:443"]
    volumes: ["./deploy/Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]
    restart: unless-stopped

  server2:
    <<: *node
    profiles: [cluster]
    depends_on:
      server: # which makes the bot key
        condition: service_healthy
  postgres:
    image: postgres:17
    profiles: [cluster]
    environment:
      POSTGRES_USER: playhall
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes: ["postgres:/var/lib/postgresql/data"]
    restart: unless-stopped
  redis:
    image: redis:7
    profiles: [cluster]
    command: [redis-server, --save, ""]
    restart: unless-stopped

networks:
  default:
    # Without IPv6 here, Docker relays IPv6 visitors, and they all seem to have one address.
    enable_ipv6: true
    ipam:
      config:
        - subnet: 172.29.87.0/24
        - subnet: fd7a:91a7:4a11::/64

volumes:
  data:
  keys:
  certificates:
  postgres:
