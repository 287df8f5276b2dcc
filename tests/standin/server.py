"""The stand-in's REST routes, with Discord's deadline, limits and errors."""

import asyncio
import email
import itertools
import random
import time
from collections import deque
from contextlib import suppress
from email.utils import formatdate

import orjson
from aiohttp import web

from tests.standin import limits, payloads
from tests.standin.answers import Refused, as_json
from tests.standin.gateway import Gateway
from tests.standin.records import Exchange, Hold, OpenForm, Posted, Seen
from tests.standin.roles import Roles

DEADLINE_SECONDS = 3
DISCORD_EPOCH_MS = 1420070400000
GLOBAL_REQUESTS_PER_SECOND = 50
GUEST_FOLLOW_UPS = 5


async def _body(request):
    """An upload's files are put beside the attachments that name them."""
    raw = await request.read()
    if not request.content_type.startswith("multipart"):
        return orjson.loads(raw)
    header = f"Content-Type: {request.headers['Content-Type']}\r\n\r\n".encode()
    parts = {
        part.get_param("name", header="content-disposition"): part.get_payload(decode=True)
        for part in email.message_from_bytes(header + raw).get_payload()
    }
    body = orjson.loads(parts["payload_json"])
    for attachment in body.get("data", body)["attachments"]:
        attachment["file"] = parts[f"files[{attachment['id']}]"]
    return body


def _has_the_token(request):
    return request.headers.get("Authorization") == f"Bot {payloads.TOKEN}"


class StandIn:
    def __init__(self, keeps_history=True, seed=0, tls=None):
        self._tls = tls
        self.gateway = Gateway(self._notify, lambda: self.servers)
        self.roles = Roles()
        self._closed_channels = set()  # Only a token reaches them.
        self.commands = {}  # by guild id, or None for global ones
        self.registrations = 0
        self.requests = 0
        self.rate_limited = 0
        self.shown = []  # every version of every message
        self.violations = []
        self.has_held_a_call = False
        self.portal = {}  # what the owner has set for the application
        self.delay = (0, 0)  # the least and the most seconds that a call takes
        self.clock_ahead = 0  # of the bot's, in seconds
        self.logins_left = 1000
        self.refuses_uploads = None  # or the code to refuse them with
        self.uploads = 0
        self.servers = set()  # those that the bot is in
        self.most_calls_at_once = 0
        self.fault = lambda route: None  # may raise Refused, for a route's handler by name
        self._holds = []
        self._keeps_history = keeps_history
        self._exchanges = {}
        self._serials = itertools.count()
        self._chance = random.Random(seed)
        self._calls = 0
        self._recent_posts = deque(maxlen=GLOBAL_REQUESTS_PER_SECOND)
        self._change = asyncio.Event()

    async def __aenter__(self):
        app = web.Application(middlewares=[self._travel, self._errors])
        original = "/api/webhooks/{app}/{token}/messages/@original"
        app.add_routes(
            [
                web.post("/api/interactions/{id}/{token}/callback", self.callback),
                web.get(original, self.get_original),
                web.patch(original, self.edit_original),
                web.delete(original, self.delete_original),
                web.delete("/api/webhooks/{app}/{token}/messages/{id}", self.delete_follow_up),
                web.post("/api/webhooks/{app}/{token}", self.follow_up),
                web.post("/api/channels/{channel}/messages", self.post),
                web.patch("/api/channels/{channel}/messages/{id}", self.edit_post),
                web.put("/api/applications/{app}/commands", self.register),
                web.put("/api/applications/{app}/guilds/{guild}/commands", self.register),
                web.get("/api/applications/{app}/commands", self.list_commands),
                web.get("/api/applications/{app}/guilds/{guild}/commands", self.list_commands),
                web.get("/api/users/@me", self.me),
                web.get("/api/users/@me/guilds", self.list_servers),
                web.get("/api/oauth2/applications/@me", self.application),
                web.get("/api/gateway", self.date),
                web.get("/api/gateway/bot", self.gateway_address),
                *self.roles.routes(),
                web.get("/", self.gateway.handle),
            ]
        )
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024, ssl_context=self._tls).start()
        self.url = f"{'https' if self._tls else 'http'}://127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    # For tests

    async def until(self, condition, seconds=30):
        """Wait for the request or gateway event that makes the condition true."""
        async with asyncio.timeout(seconds):
            while not (found := condition()):
                self._change.clear()
                await self._change.wait()
        return found

    async def message_with(self, text, seconds=30):
        def find():
            return next((seen for seen in reversed(self.shown) if text in seen.content), None)

        return await self.until(find, seconds)

    def fail_once(self, route, status, code=0):
        def fault(name):
            if name == route:
                self.fault = lambda name: None
                raise Refused(status, code)

        self.fault = fault

    def hold(self, route, uploads_only=False):
        """Keep the next call to that route on its way, until the test releases it."""
        self._holds.append(hold := Hold(route, uploads_only))
        self.has_held_a_call = True
        return hold

    async def interact(self, member, data, pressed=None, age=0):
        """With `age`, one that Discord has held back for so long, as a resume replays."""
        for registered in self.commands.values():
            if command := registered.get(data.get("name")):
                faults = limits.option_faults(command, data)
                if member.installer_id:
                    faults += limits.offer_faults(command, member, payloads.context_of(member))
                assert not faults, f"Discord would not send /{data['name']}: {faults}"
        if member.installer_id:
            self._closed_channels.add(member.channel_id)
        answer = asyncio.get_running_loop().create_future()
        exchange = Exchange(self._snowflake(age), member, pressed, time.monotonic() - age, answer)
        exchange.payload = payloads.interaction(exchange, data, self.roles.held_by(member.id))
        self._exchanges[exchange.token] = exchange
        await self.gateway.deliver(exchange.payload)
        return exchange

    def blank_message(self, channel_id):
        return Seen.of(self._new_message(channel_id))

    def forget(self, exchange):
        self._exchanges.pop(exchange.token, None)

    def revive_token(self, exchange_id):
        """Accept a token that a prepared database holds."""
        answer = asyncio.get_running_loop().create_future()
        exchange = Exchange(exchange_id, None, None, time.monotonic(), answer)
        exchange.acknowledged_after = 0
        exchange.original = self._new_message(channel_id=1)
        self._exchanges[exchange.token] = exchange
        return exchange

    # Routes

    @web.middleware
    async def _travel(self, request, handler):
        """A call takes effect at some point on its way, so a later one can overtake it."""
        route = request.match_info.handler.__name__
        is_upload = request.content_type.startswith("multipart")
        holds = (each for each in self._holds if is_upload or not each.uploads_only)
        if hold := next((each for each in holds if each.route == route), None):
            self._holds.remove(hold)
            await request.read()
            hold.reached.set()
            await hold.released.wait()
        if not self.delay[1] or request.path == "/":
            return await handler(request)
        seconds = self._chance.uniform(*self.delay)
        there = seconds * self._chance.random()
        self._calls += 1
        self.most_calls_at_once = max(self.most_calls_at_once, self._calls)
        try:
            with suppress(ConnectionError):
                await request.read()  # What was sent arrives, even if its sender is killed.
            await asyncio.sleep(there)
            response = await handler(request)
            await asyncio.sleep(seconds - there)
        finally:
            self._calls -= 1
        return response

    @web.middleware
    async def _errors(self, request, handler):
        self.requests += 1
        exchange = None
        try:
            if "token" in request.match_info:
                if exchange := self._exchanges.get(request.match_info["token"]):
                    exchange.calls += 1
            elif request.path not in ("/", "/api/gateway") and not _has_the_token(request):
                raise Refused(401)
            if request.content_type.startswith("multipart"):
                self.uploads += 1
                if self.refuses_uploads:
                    raise Refused(400, self.refuses_uploads)
            self.fault(request.match_info.handler.__name__)
            return await handler(request)
        except Refused as refusal:
            if request.method == "PATCH" and exchange and exchange.original:
                exchange.original.missed_an_edit = True
            body = {"code": refusal.code, "message": "Refused", "retry_after": 0.05}
            return as_json(body, refusal.status)
        except ConnectionError:
            return web.Response(status=400)  # The bot was killed in mid-request.
        finally:
            self._notify()

    async def callback(self, request):
        body = await _body(request)
        exchange = self._exchanges.get(request.match_info["token"])
        if exchange is not None and exchange.acknowledged_after is not None:
            raise Refused(400, 40060)
        if exchange is None or time.monotonic() - exchange.sent_at > DEADLINE_SECONDS:
            raise Refused(404, 10062)
        kind, data = body["type"], body.get("data") or {}
        if kind == 8:
            exchange.answer.set_result({each["name"]: each["value"] for each in data["choices"]})
            return as_json({"interaction": {"id": str(exchange.id)}})
        if kind == 9:
            self._require(["a form cannot open a form"] if exchange.payload["type"] == 5 else [])
            self._require(limits.form_faults(data))
            exchange.acknowledged_after = time.monotonic() - exchange.sent_at
            exchange.answer.set_result(OpenForm(data, exchange.pressed))
            return as_json({"interaction": {"id": str(exchange.id)}})
        if kind in (6, 7):
            self._require([] if exchange.pressed else ["a command cannot edit a message"])
            posted = exchange.pressed
        else:
            posted = self._new_message(exchange.member.channel_id, data)
            posted.private |= exchange.member.is_alone_in_seeing(data)
        if kind in (4, 7):
            self._write(posted, data, exchange, edited=kind == 7)
        exchange.original, exchange.thinking = posted, kind == 5
        exchange.acknowledged_after = time.monotonic() - exchange.sent_at
        if "with_response" not in request.query:
            return web.Response(status=204)
        resource = {"type": kind, "message": payloads.message(posted)}
        receipt = {"id": str(exchange.id), "response_message_id": str(posted.id)}
        receipt["response_message_ephemeral"] = posted.private
        return as_json({"interaction": receipt, "resource": resource})

    async def get_original(self, request):
        return as_json(payloads.message(self._acknowledged(request).original))

    async def edit_original(self, request):
        exchange = self._acknowledged(request)
        body = await _body(request)
        self._write(exchange.original, body, exchange, edited=not exchange.thinking)
        exchange.thinking = False
        return as_json(payloads.message(exchange.original))

    async def delete_original(self, request):
        exchange = self._acknowledged(request)
        exchange.original.deleted, exchange.thinking = True, False
        return web.Response(status=204)

    async def follow_up(self, request):
        exchange = self._acknowledged(request)
        body = await _body(request)
        if exchange.member.installer_id and len(exchange.follow_ups) >= GUEST_FOLLOW_UPS:
            self.violations.append("a sixth follow-up where the app is a member's own")
            raise Refused(400, 40094)
        fresh = self._new_message(exchange.member.channel_id, body)
        fresh.private |= exchange.member.is_alone_in_seeing(body)
        posted = exchange.original if exchange.thinking else fresh
        exchange.thinking = False
        self._write(posted, body, exchange)
        exchange.follow_ups[posted.id] = posted
        return as_json(payloads.message(posted))

    async def delete_follow_up(self, request):
        posted = self._acknowledged(request).follow_ups.get(int(request.match_info["id"]))
        if posted is None or posted.deleted:
            raise Refused(404, 10008)
        posted.deleted = True
        return web.Response(status=204)

    async def post(self, request):
        self._require_a_way_in(request)
        now, recent = time.monotonic(), self._recent_posts
        if len(recent) == recent.maxlen and now - recent[0] < 1:
            self.rate_limited += 1
            raise Refused(429)
        recent.append(now)
        posted = self._new_message(int(request.match_info["channel"]))
        self._write(posted, await _body(request))
        return as_json(payloads.message(posted))

    async def edit_post(self, request):
        self._require_a_way_in(request)
        message_id = int(request.match_info["id"])
        posted = next((seen.live for seen in self.shown if seen.id == message_id), None)
        if posted is None or posted.private:
            raise Refused(404, 10008)
        self._write(posted, await _body(request), edited=True)
        return as_json(payloads.message(posted))

    async def register(self, request):
        commands = await _body(request)
        self._require(limits.command_faults(commands))
        allowed = (payloads.application() | self.portal)["integration_types_config"]
        asked = {str(kind) for each in commands for kind in each.get("integration_types") or []}
        self._require([f"installs of type {kind} are off" for kind in asked - set(allowed)])
        guild = request.match_info.get("guild")
        self.commands[guild and int(guild)] = {command["name"]: command for command in commands}
        self.registrations += 1
        return await self.list_commands(request)

    async def list_commands(self, request):
        guild = request.match_info.get("guild")
        commands = self.commands.get(guild and int(guild), {}).values()
        owner = {"application_id": request.match_info["app"]}
        return as_json([each | owner | {"id": str(n)} for n, each in enumerate(commands, start=1)])

    async def me(self, request):
        return as_json(payloads.BOT_USER)

    async def list_servers(self, request):
        after = int(request.query.get("after", 0))
        page = sorted(each for each in self.servers if each > after)[: int(request.query["limit"])]
        return as_json([{"id": str(each), "name": "Cards"} for each in page])

    async def application(self, request):
        return as_json(payloads.application() | self.portal)

    async def date(self, request):
        answer = as_json({"url": self.url.replace("http", "ws")})
        answer.headers["Date"] = formatdate(time.time() + self.clock_ahead, usegmt=True)
        return answer

    async def gateway_address(self, request):
        allowance = {"total": 1000, "remaining": self.logins_left, "max_concurrency": 1}
        allowance["reset_after"] = 3_600_000
        url = self.url.replace("http", "ws")
        return as_json({"url": url, "shards": 1, "session_start_limit": allowance})

    def _acknowledged(self, request):
        exchange = self._exchanges.get(request.match_info["token"])
        if exchange is None or exchange.acknowledged_after is None:
            raise Refused(404, 10015)
        return exchange

    def _require_a_way_in(self, request):
        if int(request.match_info["channel"]) in self._closed_channels:
            self.violations.append("a channel call in a chat that has no bot")
            raise Refused(403, 50001)

    def _snowflake(self, age=0):
        born = time.time() + self.clock_ahead - age
        return int(born * 1000 - DISCORD_EPOCH_MS) << 22 | next(self._serials) % 2**22

    def _new_message(self, channel_id, body=None):
        private = bool((body or {}).get("flags", 0) & payloads.EPHEMERAL)
        return Posted(self._snowflake(), channel_id, private)

    def _write(self, posted, body, exchange=None, edited=False):
        self._require(limits.message_faults(body))
        if posted.deleted:
            raise Refused(404, 10008)
        posted.write(body)
        if self._keeps_history:
            self.shown.append(Seen.of(posted, edited))
        if exchange is not None:
            exchange.show(posted, edited)

    def _require(self, faults):
        if faults:
            self.violations += faults
            raise Refused(400, 50035)

    def _notify(self):
        self._change.set()
