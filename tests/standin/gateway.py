"""The stand-in's gateway: sessions, shards, and resuming."""

import asyncio
from collections import deque
from contextlib import suppress

import orjson
from aiohttp import WSMsgType, web

from tests.standin import payloads


class Session:
    def __init__(self, number, shard):
        self.id = str(number)
        self.shard, self.shard_count = shard
        self.socket = None
        self.sequence = 0
        self.sent = deque(maxlen=1000)

    async def dispatch(self, name, data):
        self.sequence += 1
        event = orjson.dumps({"op": 0, "t": name, "s": self.sequence, "d": data})
        self.sent.append((self.sequence, event))
        await self.send(event)

    def covers(self, guild_id):
        return (guild_id >> 22) % self.shard_count == self.shard

    async def send(self, event):
        if self.socket is not None:
            with suppress(ConnectionError):
                await self.socket.send_frame(event, WSMsgType.TEXT)


class Gateway:
    def __init__(self, changed, list_servers):
        self.sessions = {}
        self.identifies = []
        self.resumes = 0
        self.close_code = None  # refuses every IDENTIFY with this, when set
        self.hello = asyncio.Event()  # Clear it, and new connections hear nothing.
        self.hello.set()
        self.sockets_opened = 0
        self.heartbeat_ms = 41250
        self._changed = changed
        self._list_servers = list_servers

    @property
    def connected(self):
        return [session for session in self.sessions.values() if session.socket is not None]

    async def deliver(self, payload):
        """To every session of the server's shard, as Discord does when two processes overlap."""
        guild_id = int(payload.get("guild_id", 0))
        for session in list(self.sessions.values()):
            if session.covers(guild_id):
                await session.dispatch("INTERACTION_CREATE", payload)

    async def drop(self):
        """Cut every connection with a code that may be resumed."""
        for session in self.connected:
            socket, session.socket = session.socket, None
            await socket.close(code=4000, drain=False)

    async def ask_to_reconnect(self):
        for session in self.connected:
            await session.socket.send_json({"op": 7})

    async def invalidate(self):
        for session in self.connected:
            await session.socket.send_json({"op": 9, "d": False})

    async def handle(self, request):
        socket = web.WebSocketResponse(timeout=0.5, compress=False)
        await socket.prepare(request)
        self.sockets_opened += 1
        self._changed()
        await self.hello.wait()
        session = None
        with suppress(ConnectionError):
            await socket.send_json({"op": 10, "d": {"heartbeat_interval": self.heartbeat_ms}})
            async for frame in socket:
                event = orjson.loads(frame.data) if frame.type is WSMsgType.TEXT else {"op": None}
                if event["op"] == 1:
                    await socket.send_json({"op": 11})
                elif event["op"] == 2:
                    session = await self._identify(socket, event["d"], request.url)
                elif event["op"] == 6:
                    session = await self._resume(socket, event["d"])
                self._changed()
        if session is not None and session.socket is socket:
            del self.sessions[session.id]
        self._changed()
        return socket

    async def _identify(self, socket, data, url):
        self.identifies.append(data)
        if self.close_code:
            await socket.close(code=self.close_code)
            return None
        session = Session(len(self.identifies), data.get("shard", [0, 1]))
        session.socket = socket
        self.sessions[session.id] = session
        ready = {
            "user": payloads.BOT_USER,
            "guilds": [
                {"id": str(each), "unavailable": True}
                for each in filter(session.covers, self._list_servers())
            ],
            "session_id": session.id,
            "resume_gateway_url": str(url.origin().with_scheme("ws")),
            "shard": [session.shard, session.shard_count],
            "application": {"id": str(payloads.APPLICATION_ID), "flags": 0},
        }
        await session.dispatch("READY", ready)
        return session

    async def _resume(self, socket, data):
        session = self.sessions.get(data["session_id"])
        if session is None:
            await socket.send_json({"op": 9, "d": False})
            return None
        self.resumes += 1
        session.socket = socket
        for sequence, event in list(session.sent):
            if sequence > (data["seq"] or 0):
                await session.send(event)
        await session.dispatch("RESUMED", {})
        return session
