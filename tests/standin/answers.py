"""How the stand-in says yes and no."""

import orjson
from aiohttp import web


class Refused(Exception):
    def __init__(self, status, code=0):
        self.status, self.code = status, code


def as_json(body, status=200):
    # discord.py needs this exact type, and waits out a 429 only when it came through a proxy.
    headers = {"Content-Type": "application/json", "Via": "1.1 standin"}
    return web.Response(body=orjson.dumps(body), status=status, headers=headers)
