"""Starts an installed `blackjack demo`, and checks its page and a picture. It imports no test."""

import asyncio
import subprocess
import sys
from pathlib import Path

import aiohttp

PAGE = Path(__file__).parent.parent / "bot/demo/page"


async def check(address):
    async with aiohttp.ClientSession() as session:
        for file in PAGE.iterdir():
            async with session.get(address + file.name) as served:
                assert await served.read() == file.read_bytes(), file
        socket = await session.ws_connect(f"{address}socket", max_msg_size=0)
        await socket.send_json({"type": "become", "handle": "ann", "number": 0})
        async for message in socket:
            event = message.json()
            if "channels" in event:
                deal = {"type": "type", "channel": event["channels"][0]["id"], "line": "/blackjack"}
            elif event.get("picture"):
                return
            elif "number" in event:  # The first picture may be too slow for its message.
                await socket.send_json(deal | {"number": event["number"] + 1})
    raise AssertionError("the demo hung up")


start = [sys.argv[1], "demo", "--port", "0", "--no-browser"]
with subprocess.Popen(start, stdout=subprocess.PIPE, text=True) as demo:
    try:
        asyncio.run(asyncio.wait_for(check(demo.stdout.readline().split()[-1]), 60))
    finally:
        demo.terminate()
