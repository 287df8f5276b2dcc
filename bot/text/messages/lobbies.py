"""A round with no cards in view: a lobby, or one that was called off."""

from collections.abc import Iterator

from bot.engine import GameName
from bot.model.languages import translatable
from bot.model.rounds import BOT, FORGOTTEN, RoundView, Status
from bot.text.layouts.captions import footer
from bot.text.markup import bold
from bot.text.messages import tables
from bot.text.reader import Reader
from bot.text.words import member

_WHY = {
    Status.EXPOSED: translatable(
        "The bot was stopped for a while or restored from a backup, so it cannot be sure that "
        "the cards are still secret."
    ),
    Status.UNSEEN: translatable("The cards did not reach Discord, so nobody could play them."),
    Status.HIDDEN: translatable(
        "Discord showed it only to you, as it may under slowmode or AutoMod, so nobody could join. "
        "Wait a moment, or try another chat."
    ),
    Status.ERASED: translatable(
        "Everything that the bot stored about this server has been deleted."
    ),
}


def lobby_lines(reader: Reader, view: RoundView) -> list[str]:
    is_duel = view.rules.game is GameName.DUEL
    if view.status is not Status.WAITING:
        sentences = [_challenge_ended(reader, view) if is_duel else tables.ended(reader, view)]
        if any(seat.bet for seat in view.seats) or (view.score and view.bet):
            sentences.append(reader.say("All bets are returned."))
        return [" ".join(sentences)]
    return [
        *(_challenge(reader, view) if is_duel else tables.opening(reader, view)),
        *footer(reader, view),
    ]


def _challenge(reader: Reader, view: RoundView) -> Iterator[str]:
    who = member(reader, view.seats[0].user_id)
    rival = reader.say("anyone") if view.invited_id is None else member(reader, view.invited_id)
    if view.bet:
        yield reader.count(
            "{who} challenges {rival} to a duel of 21 for {n} chip each.",
            "{who} challenges {rival} to a duel of 21 for {n} chips each.",
            view.bet,
            who=who,
            rival=rival,
        )
    else:
        yield reader.say("{who} challenges {rival} to a duel of 21.", who=who, rival=rival)
    if view.score:
        yield reader.say(
            "It is a match of {hands} hands, and you take turns to go first. Whoever wins more "
            "hands takes it.",
            hands=view.score.hands,
        )
    elif view.draws_seats:
        yield reader.say("Who goes first is drawn by lot at the deal.")
    else:
        yield reader.say(
            "The challenger is Player {number}. Player 2 plays knowing Player 1's total.",
            number=view.seats[0].number + 1,
        )


def _challenge_ended(reader: Reader, view: RoundView) -> str:
    who = member(reader, view.seats[0].user_id)
    match view.status:
        case Status.DECLINED:
            rival = member(reader, view.invited_id or FORGOTTEN)
            return reader.say("{rival} declined the challenge from {who}.", rival=rival, who=who)
        case Status.WITHDRAWN:
            return reader.say("{who} withdrew the challenge.", who=who)
        case Status.CLOSED:
            return reader.say("The challenge from {who} was closed.", who=who)
        case _:
            return reader.say(
                "The challenge from {who} expired, because nobody accepted it.", who=who
            )


def called_off(reader: Reader, view: RoundView) -> str:
    players = [member(reader, seat.user_id) for seat in view.seats if seat.user_id != BOT]
    sentences = [bold(reader.say("This round was called off.")), reader.say(_WHY[view.status])]
    if view.status is not Status.ERASED:
        sentences.append(reader.say("All bets are returned."))
        sentences.append(reader.say("{command} starts another.", command=_command(view)))
    return "\n".join(filter(None, [reader.listed(players), " ".join(sentences)]))


def _command(view: RoundView) -> str:
    if view.private:
        return "`/tournament play`"
    if view.rules.game is GameName.DUEL:
        return "`/duel`"
    if view.multiplayer:
        return "`/table`"
    return "`/blackjack`" if view.kind == "blackjack" else "`/deal`"
