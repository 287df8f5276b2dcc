"""The kinds of round. Each module has a `Format`, and the use cases that open one."""

from bot.service.formats import dealing, duels, tables, tournament_hands

FORMATS = {
    each.name: each
    for each in (
        *(dealing.SOLO, dealing.SHARED),
        *(duels.DUEL, duels.MATCH, duels.LATER_HAND, duels.AGAINST_BOT),
        tables.TABLE,
        tournament_hands.TOURNAMENT,
    )
}
