"""Odds on request, from a worker process that starts with the first one.

A thread would share the interpreter's lock with every move. A process of low priority does not,
and it keeps NumPy out of the bot's own memory.
"""

import asyncio
import os
import pickle
import sys
from collections import OrderedDict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

import bot
from bot.engine.advice import Advice
from bot.engine.game import Position
from bot.model import refusals

T = TypeVar("T")

MAX_WAITING = 50
CACHE_SIZE = 2048
_GIVE_UP_SECONDS = 60


@dataclass(frozen=True, slots=True)
class NeedsOdds(Generic[T]):
    """What a use case returns in place of waiting for odds, which a transaction cannot do."""

    positions: list[Position]
    finish: Callable[[list[Advice]], T]


class NoOdds(Exception):
    """An evaluator raised. The message is the worker's traceback."""


class Coach:
    def __init__(self) -> None:
        self._cache: OrderedDict[Position, Advice] = OrderedDict()
        self._worker: asyncio.subprocess.Process | None = None
        self._one_at_a_time = asyncio.Lock()
        self._waiting = 0

    async def complete(self, question: NeedsOdds[T]) -> T:
        return question.finish([await self.advise(each) for each in question.positions])

    async def advise(self, position: Position) -> Advice:
        if position in self._cache:
            self._cache.move_to_end(position)
            return self._cache[position]
        if self._waiting >= MAX_WAITING:
            raise refusals.Overloaded
        self._waiting += 1
        try:
            async with self._one_at_a_time:
                advice = self._cache.get(position) or await self._ask(position)
        finally:
            self._waiting -= 1
        self._cache[position] = advice
        if len(self._cache) > CACHE_SIZE:
            self._cache.popitem(last=False)
        return advice

    async def close(self) -> None:
        worker, self._worker = self._worker, None
        if worker is not None:
            with suppress(ProcessLookupError):
                worker.kill()
            await worker.communicate()

    async def _ask(self, position: Position) -> Advice:
        if self._worker is None or self._worker.returncode is not None:
            self._worker = await _start_worker()
        questions, answers = self._worker.stdin, self._worker.stdout
        assert questions is not None
        assert answers is not None
        try:
            async with asyncio.timeout(_GIVE_UP_SECONDS):
                questions.write(pickle.dumps(position))
                size = int.from_bytes(await answers.readexactly(4))
                answer: Advice | str = pickle.loads(await answers.readexactly(size))
        except BaseException:
            await self.close()  # Or its late answer would be taken for the next question's.
            raise
        if isinstance(answer, str):
            raise NoOdds(answer)
        return answer


async def _start_worker() -> asyncio.subprocess.Process:
    return await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "bot.service.coach.worker"),
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        cwd=Path(bot.__file__).parent.parent,  # This copy of the package, installed or not.
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
    )
