"""On PYTHONPATH, this points a bot's process at the stand-in, and can give it a wrong clock."""

import os
import sys
import time
from pathlib import Path

if "WRONG_CLOCK_FILE" in os.environ:  # It holds the seconds by which the clock is ahead.
    wrong_by, true_time = Path(os.environ["WRONG_CLOCK_FILE"]), time.time
    time.time = lambda: true_time() + float(wrong_by.read_text() or 0)

if "STANDIN_URL" in os.environ and "odds_process" not in " ".join(sys.orig_argv):
    import discord.gateway
    import discord.http
    import yarl

    url = os.environ["STANDIN_URL"]
    discord.http.Route.BASE = f"{url}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(url).with_scheme("ws")
