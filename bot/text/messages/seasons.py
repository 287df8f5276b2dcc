"""The end of a season: the manager's question, and the result."""

from bot.model.buttons import SeasonPress
from bot.model.managing import SeasonResult
from bot.model.rounds import FORGOTTEN
from bot.model.standings import Standing
from bot.text.layouts.headlines import SHORT_NAME
from bot.text.markup import bold, mention, role_mention
from bot.text.message import Message, Ping, Tone
from bot.text.messages.buttons import confirmation
from bot.text.messages.standings import (
    LISTED,
    more_champions,
    score_text,
    season_rule,
    standing_line,
)
from bot.text.names import among
from bot.text.reader import Reader
from bot.text.words import named


def season_question(reader: Reader, confirm: SeasonPress) -> Message:
    text = reader.say(
        "**End season {number} now?** Open rounds finish first. Then the top ten are saved and "
        "announced here, and every wallet is reset to the starting chips. Statistics are kept. "
        "It cannot be undone.",
        number=confirm.season,
    )
    return confirmation(reader, [text], confirm, Tone.DANGER)


def season_message(reader: Reader, season: SeasonResult | None) -> Message:
    if season is None:
        return Message(reader.say("The season is ending. Its result will be posted here."))
    top = list(map(among(season.top), season.top[:LISTED]))
    lines = [bold("🏁 " + reader.say("Season {number} is over", number=season.number))]
    crowning = _crowning(reader, season, top)
    if crowning:
        lines.append(crowning)
    lines += [
        standing_line(reader, each, score_text(reader, season.by, each.score)) for each in top
    ]
    lines += more_champions(reader, season.top)
    if not season.top:
        lines.append(reader.say("Nobody is ranked here."))
    again = reader.say(
        "Every wallet has been reset to {chips}.", chips=reader.chips(season.starting_chips)
    )
    content = "\n".join([*lines, again, season_rule(reader, season.by)])
    return Message(content, ping=Ping(season.pinged, crowning) if season.pinged else None)


def _crowning(reader: Reader, season: SeasonResult, top: list[Standing]) -> str:
    champions = [
        mention(each.user_id) if each.user_id in season.pinged else named(reader, each, SHORT_NAME)
        for each in top
        if each.rank == 1 and each.user_id != FORGOTTEN
    ]
    if not champions:
        return ""
    who = reader.listed(champions)
    if len(champions) == 1:
        line = reader.say("{who} is the champion!", who=who)
    else:
        line = reader.say("{who} are the champions!", who=who)
    if season.role_id:
        line += " " + reader.say("The role {role} is theirs.", role=role_mention(season.role_id))
    return f"👑 {line}"
