# Put DISCORD_TOKEN and POSTGRES_PASSWORD in .env, then: docker compose up -d --build
services:
  bot:
    build: .
    env_file: .env
    environment:
      # Your own values, in .env or the shell, win over these.
      DATABASE_URL: ${DATABASE_URL:-postgres://blackjack@database/blackjack}
      # Apart from the URL, where some signs would need escaping.
      PGPASSWORD: ${PGPASSWORD:-${POSTGRES_PASSWORD}}
      # The health check needs it, and an empty PORT in .env would unset the image's.
      PORT: ${PORT:-8080}
    volumes:
      # The daily copies of the database are in its folder backups/.
      - data:/data
    depends_on:
      database:
        condition: service_healthy
    restart: unless-stopped
    stop_grace_period: 30s

  database:
    image: postgres:17
    environment:
      POSTGRES_USER: blackjack
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the server that sets up a new database listens on its socket alone.
      test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-U", "blackjack"]
      interval: 5s
      retries: 12
    restart: unless-stopped

volumes:
  data:
  database:
