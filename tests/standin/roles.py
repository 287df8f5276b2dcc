"""The stand-in's routes for a server's roles."""

from aiohttp import web

from tests.standin import payloads
from tests.standin.answers import Refused, as_json
from tests.standin.records import Role


class Roles:
    """Every server has the same ones."""

    def __init__(self):
        self.by_id = {}
        self.owner_id = 1
        self.bots_position = 50  # None if it lacks Manage Roles

    def add(self, role_id, **facts):
        self.by_id[role_id] = Role(role_id, **facts)
        return self.by_id[role_id]

    def held_by(self, user_id):
        return [each.id for each in self.by_id.values() if user_id in each.holders]

    def routes(self):
        holder = "/api/guilds/{guild}/members/{user}/roles/{role}"
        return [
            web.get("/api/guilds/{guild}", self.server),
            web.get("/api/guilds/{guild}/channels", self.channels),
            web.put(holder, self.give_role),
            web.delete(holder, self.take_role),
        ]

    async def server(self, request):
        guild_id = request.match_info["guild"]
        roles = [payloads.role(each) for each in (Role(int(guild_id), 0), *self.by_id.values())]
        return as_json({"id": guild_id, "name": "Cards", "owner_id": self.owner_id, "roles": roles})

    async def channels(self, request):
        overwrites = [
            {"id": str(each.id), "type": 0, "allow": str(each.in_a_channel), "deny": "0"}
            for each in self.by_id.values()
        ]
        # Discord adds types of channel, and this is one that discord.py does not know.
        channel = {"id": "5", "type": 99, "name": "cards", "position": 0}
        return as_json([channel | {"permission_overwrites": overwrites}])

    async def give_role(self, request):
        self._within_reach(request).holders.add(int(request.match_info["user"]))
        return web.Response(status=204)

    async def take_role(self, request):
        self._within_reach(request).holders.discard(int(request.match_info["user"]))
        return web.Response(status=204)

    def _within_reach(self, request):
        role = self.by_id.get(int(request.match_info["role"]))
        if role is None:
            raise Refused(404, 10011)
        if self.bots_position is None or role.position >= self.bots_position:
            raise Refused(403, 50013)
        return role
