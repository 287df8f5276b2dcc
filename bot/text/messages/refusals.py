"""Why a request was refused, and the way on."""

from collections.abc import Iterator

from bot.engine import GameName, Move
from bot.model import refusals as no
from bot.model.buttons import (
    COLLECT_DAILY,
    JOIN_THE_TABLE,
    PLAY_BLACKJACK,
    SEE_STANDINGS,
    SHOW_MY_ROUND,
    Press,
)
from bot.model.languages import translatable
from bot.model.times import HISTORY_DAYS
from bot.text.markup import bold, channel_link, relative_time
from bot.text.message import Button, Message
from bot.text.messages.buttons import buttons_for
from bot.text.messages.refusal_sentences import SENTENCES
from bot.text.reader import Reader
from bot.text.words import MOVE_NAMES, member, more_chips

DATABASE_AWAY = translatable(
    "The bot's database is not answering, so that may not have gone through. Your rounds and "
    "chips are safe. Please try again in a moment."
)
FAULT = translatable(
    "Something went wrong on the bot's side. Your rounds and chips are safe: try again, or use "
    "`/deal` to see where an open round stands. If it keeps happening, tell whoever runs the bot."
)


# The buttons for a refusal that brings none of its own.
_WAYS_ON: dict[type[no.Refusal], tuple[Press, ...]] = {
    no.NoRound: (PLAY_BLACKJACK,),
    no.UnknownButton: (PLAY_BLACKJACK,),
    no.NotYourRound: (PLAY_BLACKJACK,),
    no.NotYourChallenge: (PLAY_BLACKJACK,),
    no.ChallengeTaken: (PLAY_BLACKJACK,),
    no.RescueIsNotForDuels: (PLAY_BLACKJACK,),
    no.NothingFinished: (PLAY_BLACKJACK,),
    no.AlreadyReopened: (PLAY_BLACKJACK,),
    no.NoBetsInClassic: (PLAY_BLACKJACK,),
    no.ServerOnly: (PLAY_BLACKJACK,),
    no.OthersCouldNotSee: (PLAY_BLACKJACK,),
    no.TableFull: (PLAY_BLACKJACK,),
    no.DailyClaimed: (PLAY_BLACKJACK,),
    no.OnABreak: (PLAY_BLACKJACK,),
    no.TooNewForAPrize: (PLAY_BLACKJACK,),
    no.DidNotPlay: (PLAY_BLACKJACK,),
    no.NeverFinished: (PLAY_BLACKJACK,),
    no.UnknownRound: (PLAY_BLACKJACK,),
    no.OpponentForgotten: (PLAY_BLACKJACK,),
    no.TakesNoChallenges: (PLAY_BLACKJACK,),
    no.AccountTooNew: (PLAY_BLACKJACK,),
    no.SharedRoundOpen: (SHOW_MY_ROUND,),
    no.AlreadyPlaying: (SHOW_MY_ROUND,),
    no.NotDealtYet: (SHOW_MY_ROUND,),
    no.TableClosed: (JOIN_THE_TABLE,),
    no.NotAtThatTable: (JOIN_THE_TABLE,),
    no.NotSeated: (JOIN_THE_TABLE,),
    no.TournamentOver: (SEE_STANDINGS,),
    no.TournamentOpensLater: (SEE_STANDINGS,),
    no.StillPlaying: (SEE_STANDINGS,),
    no.TournamentRunning: (SEE_STANDINGS,),
    no.NoHandsLeft: (SEE_STANDINGS,),
    no.OutOfTournament: (SEE_STANDINGS,),
    no.DailyOff: (PLAY_BLACKJACK,),
}
_WHEN_LEGAL = {
    Move.DOUBLE: translatable(
        "Only a hand of two cards can double, and some servers do not allow it after a split."
    ),
    Move.SPLIT: translatable("Only two cards of equal value can split, up to four hands."),
    Move.SURRENDER: translatable(
        "You can surrender only as your first move, and only in servers that allow it."
    ),
}


def apology(reader: Reader, sentence: str) -> Message:
    return Message(reader.say(sentence), private=True)


def _which_tournament(reader: Reader, refusal: no.WhichTournament) -> Message:
    """A label cannot hold a link to a channel, so the buttons are numbered."""
    lines = [f"**{n}.** {channel_link(each)}" for n, each in enumerate(refusal.channel_ids, 1)]
    question = reader.say("This server has several tournaments. Which one do you mean?")
    buttons = tuple(Button(str(n), press) for n, press in enumerate(refusal.offers, 1))
    return Message("\n".join([question, *lines]), buttons, private=True)


def refusal_message(reader: Reader, refusal: no.Refusal, *, has_commands: bool = True) -> Message:
    if isinstance(refusal, no.WhichTournament):
        return _which_tournament(reader, refusal)
    offers = refusal.offers or _WAYS_ON.get(type(refusal), ())
    sentences = [_words(reader, refusal)]
    if refusal.next_chips:
        sentences.append(more_chips(reader, refusal.next_chips))
        if not has_commands and COLLECT_DAILY not in offers:
            offers += (COLLECT_DAILY,)
    return Message(" ".join(sentences), buttons_for(reader, offers), private=True)


def _words(reader: Reader, refusal: no.Refusal) -> str:
    match refusal:
        case no.MoveNotAllowed(move, offered, game):
            choices = reader.either([bold(reader.say(MOVE_NAMES[each])) for each in offered])
            choose = reader.say("Choose {moves}.", moves=choices)
            return f"{_why_not(reader, move, offered, game)} {choose}"
        case no.NotYourChallenge(None):
            return reader.say(
                "Only the challenger can withdraw this. Press **Accept** to play, or ignore it."
            )
        case no.NotYourChallenge(int(invited_id)):
            return reader.say(
                "This challenge is for {who}. Make your own with `/duel`.",
                who=member(reader, invited_id),
            )
        case no.UnreadableBet(flaw):
            return reader.say(flaw.value)
        case no.BadBet():
            return _bad_bet(reader, refusal)
        case no.CannotAfford(move, cost, balance):
            return reader.say(
                "**{move}** costs {cost} more, and you have {chips}. Choose another move.",
                move=reader.say(MOVE_NAMES[move]),
                cost=reader.chips(cost),
                chips=reader.chips(balance),
            )
        case no.FinishFirst(channel_ids):
            return reader.say(
                "You are in an open round in {channels}. Finish or leave it, then use `/forget`.",
                channels=", ".join(map(channel_link, channel_ids)),
            )
        case no.AccountTooNew(user_id, days, old_enough_at):
            return reader.count(
                "For a duel with a bet, both accounts must be {n} day old. The account of {who} "
                "will be old enough {when}. A duel with no `bet` is open to all.",
                "For a duel with a bet, both accounts must be {n} days old. The account of {who} "
                "will be old enough {when}. A duel with no `bet` is open to all.",
                days,
                who=member(reader, user_id),
                when=relative_time(old_enough_at),
            )
    facts = {"days": HISTORY_DAYS, **dict(_facts(reader, refusal))}
    return reader.say(SENTENCES[type(refusal)], **facts)


def _facts(reader: Reader, refusal: no.Refusal) -> Iterator[tuple[str, object]]:
    for name, value in vars(refusal).items():
        if name == "user_id":
            yield "who", member(reader, value)
        elif name == "channel_id":
            yield "channel", channel_link(value)
        else:
            yield ("when", relative_time(value)) if name.endswith("_at") else (name, value)


def _why_not(reader: Reader, move: Move, offered: tuple[Move, ...], game: GameName) -> str:
    if game is not GameName.CASINO:
        return reader.say(
            "**{move}** is only for casino rounds, such as `/blackjack`.",
            move=reader.say(MOVE_NAMES[move]),
        )
    if Move.NO_INSURANCE in offered:
        return reader.say("The dealer shows an ace, so you must decide on insurance first.")
    if move in _WHEN_LEGAL:
        return reader.say(_WHEN_LEGAL[move])
    return reader.say("Insurance is offered only at the start, when the dealer shows an ace.")


def _bad_bet(reader: Reader, refusal: no.BadBet) -> str:
    """The bet itself is not repeated: `all` with an empty wallet would be a bet of 0."""
    chips, lowest = reader.chips(refusal.balance), refusal.lowest
    if refusal.balance >= lowest:
        if lowest <= refusal.bet <= refusal.highest:
            return reader.say(
                "You have only {chips}, which is not enough for that bet.", chips=chips
            )
        return reader.say(
            "Bets here go from {lowest} to {highest}, and you have {chips}. Choose another bet.",
            lowest=lowest,
            highest=refusal.highest,
            chips=chips,
        )
    cause = reader.say(
        "The smallest bet here is {lowest}, and you have {chips}.", lowest=lowest, chips=chips
    )
    return f"{cause} " + reader.say("You can still play for free.")
