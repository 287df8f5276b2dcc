"""The messages that explain the bot: /help, /settings and /forget."""

from dataclasses import asdict

from bot.service.retention import FORGOTTEN_DAYS
from bot.service.settings import Settings
from bot.text.message import Action, Button, Message, Press, Tone
from bot.text.words import PLAY_MONEY, block, small

HELP = Message(
    f"""\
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
**Trust** · `/verify` proves a deal was fair, and `/forget` deletes your data.
{small(f"Managers change the defaults with `/settings`. {PLAY_MONEY}")}""",
    private=True,
)

FORGOTTEN = Message("Done. Your rounds, chips and statistics are deleted in every server.")


def forget_question(user_id: int) -> Message:
    return Message(
        "**Delete your rounds, chips and statistics, in every server?** It cannot be undone.\n"
        "Rounds that you played with others stay, without your name. So that this mints no chips, "
        f"each balance and the day of your last `/daily` are kept for {FORGOTTEN_DAYS} days under "
        "a hash of your id: come back sooner, and you start with no more than you left with.\n"
        "To keep everything, dismiss this message.",
        (Button("Confirm", Press(user_id, 0, Action.FORGET), Tone.DANGER),),
        private=True,
    )


def settings_message(settings: Settings, *, changed: bool) -> Message:
    def spelled(value: object) -> str:
        if isinstance(value, bool):
            return "on" if value else "off"
        return f"{value:,}" if isinstance(value, int) else str(value)

    lines = [
        "Saved. Open rounds keep the rules that they were dealt with."
        if changed
        else "This server's settings. Change one by naming it, as in `/settings decks:2`.",
        block(f"{name:<19}: {spelled(value)}" for name, value in asdict(settings).items()),
    ]
    return Message("\n".join(lines), private=True)
