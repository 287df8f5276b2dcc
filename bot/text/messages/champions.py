"""The champion's role: its lines in /settings, and what managers are told when it fails."""

from collections.abc import Iterator

from bot.model.champions import RoleReport, RoleTrouble
from bot.model.languages import translatable
from bot.model.settings import SettingsView
from bot.text.markup import mention, quiet_link, role_mention
from bot.text.message import Message
from bot.text.reader import Reader

_MENDS = {
    RoleTrouble.FORBIDDEN: translatable(
        "For this to work, the bot needs Manage Roles, and its own role must be above the "
        "champion's in Server Settings > Roles."
    ),
    RoleTrouble.TWO_FACTOR: translatable(
        "This server requires two-factor authentication, so whoever runs the bot must turn it on "
        "for their Discord account."
    ),
    RoleTrouble.GONE: translatable("The role has been deleted."),
    RoleTrouble.UNSAFE: translatable("The role can now moderate, so it cannot be a prize."),
}


def role_lines(reader: Reader, view: SettingsView) -> Iterator[str]:
    if view.settings.champion_role is None:
        return
    role = role_mention(view.settings.champion_role)
    yield reader.say("Each season's winner gets {role}.", role=role)
    if view.role_trouble:
        yield _trouble(reader, view.role_trouble)
    else:
        yield reader.say(_MENDS[RoleTrouble.FORBIDDEN])
    if view.role_link:
        yield reader.say("[Give the bot Manage Roles]({link})", link=quiet_link(view.role_link))


def trouble_message(reader: Reader, report: RoleReport) -> Message | None:
    """Returns None if managers can do nothing about it, or need not."""
    lines = [_trouble(reader, each) for each in set(report.given.values()) if each in _MENDS]
    if stuck := [crown.user_id for crown, trouble in report.taken.items() if trouble in _MENDS]:
        request = reader.say(
            "**Managers: the bot could not take the champion's role back.** Please remove it "
            "from {who} yourself.",
            who=reader.listed(map(mention, stuck)),
        )
        lines.append(f"⚠️ {request}")
    return Message("\n".join(lines)) if lines else None


def _trouble(reader: Reader, trouble: RoleTrouble) -> str:
    return "⚠️ " + reader.say(
        "**Managers: the champion's role could not be handed over.** {cause} Once that is put "
        "right, choose the role again with `/settings champion_role:`.",
        cause=reader.say(_MENDS[trouble]),
    )
