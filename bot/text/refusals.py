"""Why a request was refused, and the way on."""

from bot.engine import GameName, Move
from bot.service import refusals as no
from bot.service.retention import HISTORY_DAYS
from bot.text.message import Message
from bot.text.words import MOVE_NAMES, chips, countdown, either, mention

DATABASE_AWAY = Message(
    "The bot's database is not answering, so that may not have gone through. Your rounds and "
    "chips are safe. Please try again in a moment.",
    private=True,
)
FAULT = Message(
    "Something went wrong on the bot's side. Your rounds and chips are safe: try again, or use "
    "`/deal` to see where an open round stands. If it keeps happening, tell whoever runs the bot.",
    private=True,
)
OUTDATED_COMMAND = Message(
    "That command has changed or is gone. Reload Discord and try again; `/help` lists them all.",
    private=True,
)

_FIXED: dict[type[no.Refusal], str] = {
    no.NoRound: (
        "You have no round in this channel. Start one with `/deal`, or **Accept** a challenge."
    ),
    no.UnknownButton: "That button no longer works: its round is gone. Start one with `/deal`.",
    no.UnknownRound: (
        "There is no round with that id here. Copy the number after “round” at the foot of its "
        f"message; rounds are kept for {HISTORY_DAYS} days."
    ),
    no.NotYourRound: "That is not your hand. Start a round of your own with `/deal`.",
    no.NothingFinished: (
        "You have no finished round of your own here yet. Play one with `/deal`, or give the "
        "`round` number of one that the channel shared."
    ),
    no.NotFinished: "That round has not been played to its end. Ask again when it has.",
    no.NotDealtYet: (
        "No cards are dealt yet: your challenge needs an **Accept**, or your table a **Start**. "
        "`/deal` shows it again."
    ),
    no.HintsOff: "Hints are off in this server. A manager can turn them on in `/settings`.",
    no.AlreadyPlaying: (
        "You are already in a round in this channel. Finish it first; `/deal` shows it again."
    ),
    no.SharedIsClassic: (
        "A round that the channel shares is classic and has no bet. For casino rules with others, "
        "open a `/table`."
    ),
    no.CasinoAcesAreBest: (
        "Under casino rules an ace always counts 1 or 11. Leave out `aces`, or play "
        "`rules:classic` with no bet."
    ),
    no.ServerOnly: "That works only in a server, not in a direct message. Here, try `/deal`.",
    no.ChallengedSelf: (
        "You cannot challenge yourself. Name another member, or leave out `opponent` so that "
        "anyone may accept."
    ),
    no.ChallengedBot: "Bots do not duel. Challenge a member, or play the dealer with `/deal`.",
    no.OpponentForgotten: "Your rival's data has been deleted. Start a new `/duel`.",
    no.OwnChallenge: (
        "This is your own challenge. Wait for a rival to accept, or withdraw it with **Decline**."
    ),
    no.ChallengeTaken: "Another member has already accepted this challenge. Make one with `/duel`.",
    no.TableInPlay: (
        "This channel's table is in the middle of a round. Use `/table` when it ends, or `/deal` "
        "to play on your own now."
    ),
    no.NotSeated: "You have no seat at this table. Take one with **Join** or `/table`.",
    no.AlreadyReopened: (
        "That button opens one round, and has been used. For another, use `/deal`, `/duel` or "
        "`/table`."
    ),
    no.NoBetsInClassic: (
        "Classic rounds take no bet. Leave out `bet`, or play for chips with `rules:casino`."
    ),
    no.BettingOff: "Betting is off in this server. Use `/deal`, `/duel` or `/table` with no `bet`.",
    no.DailyOff: "This server gives no daily chips. A manager can change that in `/settings`.",
    no.NotAManager: (
        "`/settings` needs the Manage Server permission. Ask a manager to make the change."
    ),
    no.Overloaded: "The bot is very busy, so it did nothing. Please try again in a few seconds.",
}

_WHEN_LEGAL = {
    Move.DOUBLE: "Only a hand of two cards can double, and some servers bar it after a split.",
    Move.SPLIT: "Only two cards of equal value can split, up to four hands.",
    Move.SURRENDER: "Surrender is only a round's first move, in servers that allow it.",
}


def refusal_message(refusal: no.Refusal) -> Message:
    return Message(_words(refusal), private=True)


def _words(refusal: no.Refusal) -> str:
    match refusal:
        case no.NotYourTurn(user_id):
            return f"It is not your turn: {mention(user_id)} is to move. Wait for them to finish."
        case no.MoveNotAllowed(move, offered, game):
            choices = either([f"**{MOVE_NAMES[each]}**" for each in offered])
            return f"{_why_not(move, offered, game)} Choose {choices}."
        case no.TooManyRounds(limit):
            return f"You have {limit} rounds open, which is the limit. Finish one of them first."
        case no.OpponentPlaying(user_id):
            return (
                f"{mention(user_id)} is already playing in this channel. "
                "Challenge them when that round ends, or in another channel."
            )
        case no.NotYourChallenge(None):
            return "Only the challenger can withdraw this. Press **Accept** to play, or ignore it."
        case no.NotYourChallenge(int(invited_id)):
            return f"This challenge is for {mention(invited_id)}. Make your own with `/duel`."
        case no.TableFull(seats):
            return f"All {seats} seats are taken. Wait for the next table, or use `/deal`."
        case no.SeatedForOtherBet(bet):
            return (
                f"You have a seat already, with {chips(bet) if bet else 'no bet'}. To change that, "
                "press **Leave**, then use `/table` again."
            )
        case no.BadBet():
            return _bad_bet(refusal)
        case no.CannotAfford(move, cost, balance):
            return (
                f"**{MOVE_NAMES[move]}** costs {chips(cost)} more, and you have {chips(balance)}. "
                "Choose another move."
            )
        case no.DailyClaimed(next_at):
            return f"You have already had today's chips. Come back {countdown(next_at)}."
        case no.SettingOutOfRange(name, lowest, highest):
            return f"`{name}` must be from {lowest:,} to {highest:,}. Nothing was changed."
        case no.LimitsCrossed(min_bet, max_bet):
            return (
                f"`min_bet` ({min_bet:,}) cannot be above `max_bet` ({max_bet:,}). "
                "Nothing was changed; you can set both at once."
            )
        case no.FinishFirst(channel_ids):
            places = ", ".join(f"<#{each}>" for each in channel_ids)
            return f"You are in an open round in {places}. Finish or leave it, then use `/forget`."
        case no.TooFast(per_minute, retry_at):
            return (
                f"That is too fast: the limit is {per_minute} commands and presses a minute. "
                f"Try again {countdown(retry_at)}."
            )
    return _FIXED[type(refusal)]


def _why_not(move: Move, offered: tuple[Move, ...], game: GameName) -> str:
    if game is not GameName.CASINO:
        return f"**{MOVE_NAMES[move]}** belongs to casino rounds (`/deal rules:casino`)."
    if Move.NO_INSURANCE in offered:
        return "The dealer shows an ace, so insurance is asked first."
    return _WHEN_LEGAL.get(move, "Insurance is asked only at the start, when an ace is up.")


def _bad_bet(refusal: no.BadBet) -> str:
    within_limits = refusal.lowest <= refusal.bet <= refusal.highest
    cause = "is more than you have" if within_limits else "is outside the limits"
    # A button has no bet to change, so the way on names the commands.
    way_on = "Give `/deal`, `/duel` or `/table` another `bet`, or none."
    if refusal.balance < refusal.lowest:
        way_on = "`/deal`, `/duel` and `/table` work with no `bet`, and `/daily` pays once a day."
    return (
        f"A bet of {refusal.bet:,} {cause}. Bets here go from {refusal.lowest:,} to "
        f"{refusal.highest:,}, and you have {chips(refusal.balance)}. {way_on}"
    )
