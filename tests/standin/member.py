"""A member of a server, who uses commands, presses buttons and chooses from menus."""

from dataclasses import dataclass, replace

from tests.standin import payloads
from tests.standin.server import StandIn

GUILD = 800000000000000000
CHANNEL = 700000000000000000
MANAGE_SERVER = 1 << 5


@dataclass(frozen=True)
class Member:
    discord: StandIn
    id: int
    channel_id: int = CHANNEL
    guild_id: int | None = GUILD  # None in a direct message
    in_thread: bool = False
    permissions: int = 0
    bot: bool = False
    name: str = payloads.HOSTILE_NAME
    locale: str = "en-US"
    guild_locale: str = "en-US"
    lag: float = 0  # how old their interactions are when the bot hears of them
    # In a chat that has no bot, the member who has added the app to their own account.
    installer_id: int | None = None
    in_group: bool = False
    nickname: str | None = None
    role_ids: tuple = ()
    is_slowed: bool = False  # Slowmode or AutoMod holds them back, which no permission shows.

    def is_alone_in_seeing(self, body):
        """Whether Discord makes that new answer to them private."""
        needed = 1 << 50 | 1 << (38 if self.in_thread else 11)
        if body.get("attachments"):
            needed |= payloads.ATTACH_FILES
        is_barred = self.is_slowed or self.permissions & needed != needed
        return bool(self.installer_id and self.guild_id and is_barred)

    def but(self, **changes):
        return replace(self, **changes)

    async def start_command(self, name, /, **options):
        registered_here = name.split()[0] in self.discord.commands.get(self.guild_id or 0, {})
        data = payloads.command_data(name, options, self.guild_id if registered_here else None)
        return await self.discord.interact(self, data, age=self.lag)

    async def start_press(self, seen, label):
        """`label` may be a raw id, for a button that the message does not have."""
        data = {"component_type": 2, "custom_id": seen.buttons.get(label, label)}
        assert ":" in data["custom_id"], f"no {label} among {list(seen.buttons)}"
        return await self.discord.interact(self, data, pressed=seen.live, age=self.lag)

    async def start_choice(self, seen, custom_id, *values):
        """Discord's client sends one of the menu's values. A forged request may hold any."""
        data = {"component_type": 3, "custom_id": custom_id, "values": list(values)}
        return await self.discord.interact(self, data, pressed=seen.live, age=self.lag)

    async def command(self, name, /, **options):
        return await (await self.start_command(name, **options))

    async def press(self, seen, label):
        return await (await self.start_press(seen, label))

    async def choose(self, seen, label):
        """A plain space in `label` stands for one that does not break, too."""
        menu = {each.replace("\u00a0", " "): value for each, value in seen.menu.items()}
        value = menu.get(label.replace("\u00a0", " "))
        assert value is not None, f"no {label} among {list(menu)}"
        return await (await self.start_choice(seen, seen.menu_id, value))

    async def suggestions(self, name, /, **typed):
        data = payloads.command_data(name, typed)
        data["options"][0]["focused"] = True
        return await (await self.discord.interact(self, data))

    async def balance(self):
        """As `/balance` writes it."""
        return (await self.command("balance")).content.partition("has ")[2].partition(" ")[0]
