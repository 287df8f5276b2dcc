"""/help."""

from bot.model.marking import marked
from bot.model.settings import Settings
from bot.text.markup import small
from bot.text.message import Message
from bot.text.reader import Reader
from bot.text.words import PLAY_MONEY

_HELP = marked("""\
Get closer to 21 than your rival without going over. J, Q and K count 10. \
**Hit** (`/hit`) takes a card and **Stand** (`/stand`) stops.

**Classic** · `/deal`
You against a dealer who shows both cards and draws to 18. Reaching 21 wins at once. \
**An ace counts 1**: that is this game's house rule, not a mistake. \
For 1 or 11, use `/deal aces:best`. With `scope:channel` anyone here may move.

**Duel** · `/duel`
Two members, one deck. Player 1 draws first, then Player 2, who knows the total to beat. \
**An ace counts 11**, so two aces bust; `aces:best` changes that.

**Casino** · `/deal rules:casino`, `/deal bet:50`, or `/table` for up to seven
Real blackjack: aces count 1 or 11, and the dealer hides a card and draws to 17. \
`/double` doubles the bet for one last card, `/split` plays a pair as two hands, \
`/surrender` saves half the bet, and `/insurance` bets that a dealer's ace hides a ten.

**Chips** · `/balance` `/daily` `/stats` `/leaderboard`
**Coach** · `/hint` gives the exact odds, and `/review` grades your last round.
**Trust** · `/verify` proves a deal was fair, and `/forget` deletes your data.""")


def help_message(reader: Reader, house: Settings) -> Message:
    managers = reader.say("Managers change the defaults with `/settings`.")
    return Message(
        f"{reader.say(_HELP)}\n{small(f'{managers} {reader.say(PLAY_MONEY)}')}", private=True
    )
