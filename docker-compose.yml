# One node:   SITE=games.example.org docker compose up -d
# Two nodes:  SITE=games.example.org docker compose --env-file deploy/cluster.env up -d

# A container gets only the variables that are named here. One with no value is passed through.
x-logging: &logging
  PLAYHALL_LOG_FORMAT:
  PLAYHALL_LOG_LEVEL:

x-limits: &limits
  PLAYHALL_LIMITS__MESSAGES_PER_SECOND:
  PLAYHALL_LIMITS__MESSAGE_BURST:
  PLAYHALL_LIMITS__CHATS_PER_MINUTE:
  PLAYHALL_LIMITS__FAILED_JOINS_PER_MINUTE:
  PLAYHALL_LIMITS__NEW_PLAYERS_PER_MINUTE:
  PLAYHALL_LIMITS__REPLAYS_PER_MINUTE:
  PLAYHALL_LIMITS__CONNECTIONS_PER_ADDRESS:
  PLAYHALL_LIMITS__ROOMS_PER_ADDRESS:
  PLAYHALL_LIMITS__ROOMS:
  PLAYHALL_LIMITS__SPECTATORS_PER_ROOM:
  PLAYHALL_LIMITS__SCREENS_PER_ROOM:
  PLAYHALL_LIMITS__ON_CALL_BOTS:
  PLAYHALL_LIMITS__ON_CALL_BOTS_PER_ADDRESS:
  PLAYHALL_LIMITS__OFFERS_PER_MINUTE:
  PLAYHALL_LIMITS__WRONG_SECRETS_PER_MINUTE:
  PLAYHALL_LIMITS__BOTS_PER_ADDRESS:
  PLAYHALL_LIMITS__ABANDONED_GAMES_PER_ADDRESS:
  PLAYHALL_LIMITS__SEEKS:
  PLAYHALL_LIMITS__SEEKS_PER_ADDRESS:
  PLAYHALL_LIMITS__TOURNAMENTS:
  PLAYHALL_LIMITS__TOURNAMENTS_PER_ADDRESS:
  PLAYHALL_LIMITS__NEW_TOURNAMENTS_PER_MINUTE:
  PLAYHALL_LIMITS__TOURNAMENT_REQUESTS_PER_MINUTE:
  PLAYHALL_LIMITS__ENTRANTS:
  PLAYHALL_LIMITS__ROUND_ROBIN_ENTRANTS:
  PLAYHALL_LIMITS__BOTS_PER_TOURNAMENT:
  PLAYHALL_LIMITS__SWISS_ROUNDS:
  PLAYHALL_LIMITS__GAMES_PER_TOURNAMENT:
  PLAYHALL_LIMITS__BACKLOG_BYTES:
  PLAYHALL_LIMITS__HELLO_SECONDS:
  PLAYHALL_LIMITS__SILENCE_SECONDS:
  PLAYHALL_LIMITS__HOST_ABSENT_SECONDS:
  PLAYHALL_LIMITS__IDLE_ROOM_SECONDS:
  PLAYHALL_LIMITS__NO_SHOW_SECONDS:
  PLAYHALL_LIMITS__UNSTARTED_TOURNAMENT_SECONDS:

x-node: &node
  build: .
  command: [serve, --host, 0.0.0.0, --port, "8765", --no-bots, --key-file, /keys/bot.key]
  environment:
    <<: [*logging, *limits]
    PLAYHALL_NAME:
    PLAYHALL_PASSWORD:
    PLAYHALL_RETENTION_DAYS:
    PLAYHALL_BUS:
    PLAYHALL_FLUSH:
    PLAYHALL_NO_ON_CALL:
    PLAYHALL_NO_LIMITS:
    PLAYHALL_ORIGINS:
    PLAYHALL_DB: ${PLAYHALL_DB:-/data/playhall.db}
    PLAYHALL_PUBLIC_URL: ${PLAYHALL_PUBLIC_URL:-https://${SITE:-localhost}/}
    PLAYHALL_TRUSTED_PROXY: 172.29.87.0/24, fd7a:91a7:4a11::/64, ${PLAYHALL_TRUSTED_PROXY:-}
    PLAYHALL_WAIT_FOR_DB: ${PLAYHALL_WAIT_FOR_DB:-300}
    PLAYHALL_ADMIN_KEY_DIR: /data/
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

  # The bots get the bot key, but not the admin key, nor the database with every hand in it.
  bots:
    build: .
    command: workers --url http://playhall:8765 --key-file /keys/bot.key
    environment: *logging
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
