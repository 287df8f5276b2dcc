"""What sets one kind of round apart from another, and the view that shows a round."""

from collections.abc import Callable, Iterator, Mapping
from enum import Enum, auto
from typing import ClassVar, NamedTuple, Protocol

from bot.engine import Move
from bot.model import refusals
from bot.model.buttons import Action, Press, RoundPress
from bot.model.rounds import BOT, FORGOTTEN, RoundView, Seat, ShowReason, Status
from bot.model.settings import Layout
from bot.model.wallets import Member, NextChips
from bot.service.chips import bank as wallet_bank
from bot.service.context import Caller, Tx
from bot.service.play.round import Round

# Each takes a `Tx`, a `Caller`, the pressed `Round`, and the amount if its button has one.
Buttons = Mapping[Action, Callable[..., RoundView]]


class Bank(Protocol):
    """Where stakes come from and go back to. Each method returns the balance that is left."""

    def place_bet(self, tx: Tx, member: Member, round_id: int, bet: int) -> int: ...

    def stake(self, tx: Tx, member: Member, round_id: int, amount: int) -> int | None: ...

    def release(
        self, tx: Tx, member: Member, round_id: int, staked: int, net: int | None
    ) -> int: ...


class ShowContext(NamedTuple):
    """Where a round is being shown, and why."""

    message_id: int | None = None  # None stands for a new message, or for the round's latest.
    reason: ShowReason | None = None
    ping: int | None = None


class Players(Enum):
    ONE = auto()
    CHANNEL = auto()  # Anyone may move. It holds up nobody, and counts in nobody's statistics.
    WITH_THE_BOT = auto()  # It counts as no win or loss, and has the idle limit, not a turn's.
    SEVERAL = auto()


class Format:
    """One member plays against the dealer. A format overrides what it does differently."""

    name: ClassVar[str]  # It is stored with each round: never rename one.

    players = Players.ONE
    # Only its player sees it. It has no hints, counts as no win or loss, and is played by buttons.
    private = False
    auto_layout = Layout.EXACT  # for those who have chosen none

    bank: Bank = wallet_bank
    is_match = False  # The round's `bet` is held of each seat, for the whole series.

    # `turns.press` calls these only in the status that they belong to.
    lobby_buttons: ClassVar[Buttons] = {}
    result_buttons: ClassVar[Buttons] = {}

    def press(self, tx: Tx, caller: Caller, round_: Round, pressed: RoundPress) -> RoundView | None:
        """Answer or refuse a press, or return None to leave it to `turns.press`."""
        return None

    def automatic_move(self, tx: Tx, round_: Round) -> Move | None:
        """The move to make for the player on turn without asking them, if there is one."""
        return None

    def turn_away(self, tx: Tx, lobby: Round, seat: Seat, refusal: refusals.Refusal) -> None:
        """That seat may not be dealt after all. Return its stake, or raise to stop the deal."""
        raise refusal

    def keeps_token(self, ended: Round) -> bool:
        """Whether its result has buttons that are to be taken off later."""
        return False

    def after(self, tx: Tx, round_: Round) -> None:
        """The round has ended, in any status, and its seats' bets are settled."""

    def view(self, tx: Tx, round_: Round, context: ShowContext) -> RoundView:
        """What its message is to show, which in a series may be a later round."""
        return plain_view(tx, round_, context)

    @property
    def multiplayer(self) -> bool:
        return self.players in (Players.WITH_THE_BOT, Players.SEVERAL)

    @property
    def anyone_may_move(self) -> bool:
        return self.players is Players.CHANNEL

    @property
    def others_wait(self) -> bool:
        return self.players is Players.SEVERAL

    @property
    def personal(self) -> bool:
        """Whether the round and its message are one member's alone."""
        return not (self.others_wait or self.anyone_may_move)

    @property
    def counts(self) -> bool:
        return self.players in (Players.ONE, Players.SEVERAL) and not self.private

    @property
    def uses_wallets(self) -> bool:
        return self.bank is wallet_bank


FORMATS: dict[str, Format] = {}
TABLE_KIND = "table"  # A channel has one table, which anyone there can ask for.


def register(format_: Format) -> Format:
    FORMATS[format_.name] = format_
    return format_


def format_of(round_: Round) -> Format:
    return FORMATS[round_.row.kind]


def kinds(where: Callable[[Format], bool]) -> list[str]:
    """The names of the formats of which that is true."""
    return [name for name, format_ in FORMATS.items() if where(format_)]


def series_stake(round_: Round) -> int:
    """What is held of each seat for the whole series, beside its bet on this round."""
    return round_.row.bet if format_of(round_).is_match else 0


def is_staked(round_: Round) -> bool:
    return series_stake(round_) > 0 or any(seat.bet for seat in round_.seats)


def show(
    tx: Tx,
    round_: Round,
    message_id: int | None = None,
    reason: ShowReason | None = None,
    ping: int | None = None,
) -> RoundView:
    """The finished view, as a use case returns it."""
    make = plain_view if round_.status.called_off else format_of(round_).view
    return make(tx, round_, ShowContext(message_id, reason, ping))


def plain_view(tx: Tx, round_: Round, context: ShowContext = ShowContext()) -> RoundView:  # noqa: B008
    """The view of this round alone, with the buttons that any round has in its status."""
    row, format_ = round_.row, format_of(round_)
    owner_id = None
    if format_.personal:
        owner_id = next(seat.user_id for seat in round_.seats if seat.user_id != BOT)
    audience = tx.audience(
        row.guild_id, row.language, owner_id, public=not format_.private, auto=format_.auto_layout
    )
    return RoundView(
        id=row.id,
        kind=row.kind,
        place=round_.place,
        rules=round_.rules,
        status=round_.status,
        bet=row.bet,
        seats=tuple(round_.seats),
        invited_id=row.invited_id,
        deadline=row.deadline,
        scenes=round_.scenes,
        moves=tuple(round_.moves),
        offers=buttons(round_, *_actions(round_, format_)),
        anyone_may_move=format_.anyone_may_move,
        multiplayer=format_.multiplayer,
        owner_id=owner_id,
        language=audience.language,
        layout=audience.layout,
        staked=is_staked(round_),
        private=format_.private,
        welcomes=bool(row.is_first_classic) and row.status == Status.FINISHED,
        reason=context.reason,
        ping=context.ping,
        message_id=row.message_id,
        out_of_chips=tuple(_out_of_chips(tx, round_)) if row.status == Status.FINISHED else (),
    )


def _out_of_chips(tx: Tx, result: Round) -> Iterator[tuple[int, NextChips]]:
    if not (format_of(result).uses_wallets and is_staked(result)):
        return
    smallest_bet = tx.settings_of(result.row.guild_id).min_bet
    for index, seat in enumerate(result.seats):
        # A match's seats do not show what its end has paid.
        may_be_out = (seat.bet and (seat.balance or 0) < smallest_bet) or series_stake(result)
        if may_be_out and seat.user_id != FORGOTTEN:
            member = result.member_of(seat)
            if more := wallet_bank.if_broke(tx, member, wallet_bank.wallet_of(tx, member)):
                yield index, more


def buttons(round_: Round, *actions: Move | Action) -> tuple[Press, ...]:
    return tuple([RoundPress(action, round_.id, round_.step) for action in actions])


def _actions(round_: Round, format_: Format) -> tuple[Move | Action, ...]:
    match round_.status:
        case Status.WAITING:
            return tuple(format_.lobby_buttons)
        case Status.PLAYING if not round_.game.over:
            moves = _moves_of_anybody(round_) if format_.others_wait else round_.offered
            return (*moves, Action.HINT) if round_.row.hints else moves
        case Status.FINISHED:
            return tuple(format_.result_buttons)
        case _:
            return ()


def _moves_of_anybody(round_: Round) -> tuple[Move, ...]:
    """Those who wait need the buttons for their own hands."""
    moves, waiting = set(round_.offered), round_.waiting()
    for seat in round_.seats:
        if game := waiting.get(seat.user_id):
            moves.update(game.affordable_moves(seat.balance or 0))
    return tuple(move for move in Move if move in moves)
