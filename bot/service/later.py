"""The rest of a use case that has to wait, for odds or for a long read. A transaction cannot."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic, TypeVar

from bot.engine import Rules
from bot.engine.chart import Chart
from bot.service.context import Caller, Tx

if TYPE_CHECKING:
    from bot.service.coach.coach import Coach
    from bot.service.transactions import Transactions

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Later(Generic[T]):
    """A use case returns this in place of its outcome, and it is run after the commit."""

    finish: Callable[["Transactions", "Coach"], Awaitable[T]]


def on_a_snapshot(read: Callable[[Tx], T]) -> Later[T]:
    return Later(lambda transactions, _: transactions.read(read))


def with_the_chart(caller: Caller, rules: Rules, act: Callable[[Tx, Chart], T]) -> Later[T]:
    async def finish(transactions: "Transactions", coach: "Coach") -> T:
        chart = await coach.chart(rules)
        return await transactions.run(lambda tx: act(tx, chart), caller.locks)

    return Later(finish)
