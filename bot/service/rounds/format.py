"""All that sets one kind of round apart from another. The rest of this package only asks it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple, Protocol

from bot.engine import GameName, Move, Result
from bot.model import refusals
from bot.model.buttons import Action
from bot.model.rounds import RoundView, Status
from bot.model.settings import Settings
from bot.model.wallets import Owner
from bot.service.context import Tx
from bot.service.economy import chips

if TYPE_CHECKING:
    from bot.service.rounds.round import Round

# Each takes a `Tx`, a `Caller`, the pressed `Round`, and the amount if its button has one.
Buttons = Mapping[Action, Callable[..., RoundView]]


class SettledSeat(NamedTuple):
    owner: Owner
    result: Result | None  # None when the round was called off


class Settlement(NamedTuple):
    """How a round ended. Statistics read this, and so does whatever follows the round."""

    round_id: int
    game: GameName
    seats: tuple[SettledSeat, ...]


class Bank(Protocol):
    """Where stakes come from and go back to. Each method returns the balance that is left."""

    def place_bet(self, tx: Tx, owner: Owner, round_id: int, bet: int, house: Settings) -> int: ...

    def stake(self, tx: Tx, owner: Owner, round_id: int, amount: int) -> int | None: ...

    def release(self, tx: Tx, owner: Owner, round_id: int, staked: int, net: int | None) -> int: ...


@dataclass(frozen=True, slots=True)
class Format:
    """The defaults are those of one member against the dealer."""

    name: str  # stored with each round: never rename one

    # Who plays. In a multiplayer round the seats move in turn.
    multiplayer: bool = False
    # It does not stop its opener from playing another, and counts in nobody's statistics.
    anyone_may_move: bool = False
    # The rival is the bot. It counts as no win or loss, and has the idle limit, not a turn's.
    against_bot: bool = False
    # Only its player sees it. It counts as no win or loss, and only buttons make moves.
    private: bool = False
    allows_hints: bool = True
    # The move to make for the player on turn, without asking them; or None.
    automatic_move: Callable[[Tx, "Round"], Move | None] | None = None

    # `presses.press` calls these only in the status that they belong to.
    lobby_buttons: Buttons = field(default_factory=dict)
    result_buttons: Buttons = field(default_factory=dict)
    anytime_buttons: Buttons = field(default_factory=dict)  # in any status, for anyone
    # For someone with no seat who presses a lobby's button after the deal, or a result's button.
    latecomer_refusals: Mapping[Status, type[refusals.Refusal]] = field(default_factory=dict)
    outsider_refusal: type[refusals.Refusal] = refusals.NotYourRound

    # What a series of rounds needs: its own chips, and to hear of each round's end.
    bank: Bank = chips
    holds_one_stake: bool = False  # The round's `bet` is held of each seat, for the whole series.
    stakes_go_to_the_rival: bool = False
    follow: Callable[[Tx, "Round", Settlement], None] | None = None

    one_message: bool = False  # A new message for it retires the one before.
    # Adds what the round alone does not know, for the message with that id or else its latest.
    complete_view: Callable[[Tx, RoundView, int | None], RoundView] | None = None

    @property
    def others_wait(self) -> bool:
        return self.multiplayer and not self.against_bot

    @property
    def personal(self) -> bool:
        """Whether the round and its message are one member's alone."""
        return not (self.others_wait or self.anyone_may_move)

    @property
    def counts(self) -> bool:
        return not (self.anyone_may_move or self.against_bot or self.private)
