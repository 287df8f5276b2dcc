FROM python:3.14-slim

COPY requirements.txt /app/
RUN pip install --no-cache-dir -r /app/requirements.txt
COPY bot /app/bot

# Mount a volume at /data for SQLite and backups. A VOLUME line would make Railway refuse the build.
RUN useradd --uid 10001 blackjack && install -d -o blackjack -g blackjack /data
USER 10001
WORKDIR /data
# BLACKJACK_IMAGE has the bot refuse an SQLite file, and make no backup, where there is no volume.
ENV PYTHONPATH=/app PORT=8080 BLACKJACK_IMAGE=true

HEALTHCHECK --interval=30s --timeout=10s --start-period=60s \
    CMD ["python", "-c", "import http.client, os, sys; bot = http.client.HTTPConnection('127.0.0.1', int(os.environ['PORT'])); bot.request('GET', '/healthz'); sys.exit(bot.getresponse().status != 200)"]
CMD ["python", "-m", "bot", "serve"]
