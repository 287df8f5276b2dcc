"""Odds and charts on request, from worker processes that start when they are first needed.

A thread would share the interpreter's lock with every move. A process of low priority does not,
and it keeps NumPy out of the bot's own memory.
"""

import asyncio
import os
import pickle
import sys
from collections import OrderedDict
from contextlib import suppress
from pathlib import Path
from typing import Generic, TypeVar

import bot
from bot.engine import Rules
from bot.engine.advice import Advice
from bot.engine.chart import Chart
from bot.engine.game import Position
from bot.model import refusals

Question = TypeVar("Question")
Answer = TypeVar("Answer")

MAX_WAITING = 50
_POSITIONS_KEPT = 2048
_CHARTS_KEPT = 16
_GIVE_UP_SECONDS = 60


class NoOdds(Exception):
    """An evaluator raised. The message is the worker's traceback."""


class Coach:
    def __init__(self) -> None:
        # Charts and grading take seconds, and no hint should wait behind them.
        self._quick, self._slow = _Worker(), _Worker()
        self._advice: _Cache[Position, Advice] = _Cache(_POSITIONS_KEPT)
        self._charts: _Cache[Rules, Chart] = _Cache(_CHARTS_KEPT)

    async def advise(self, position: Position) -> Advice:
        return await self._quick.answer(position, self._advice)

    async def advise_at_leisure(self, position: Position) -> Advice:
        return await self._slow.answer(position, self._advice)

    async def chart(self, rules: Rules) -> Chart:
        return await self._slow.answer(rules, self._charts)

    async def close(self) -> None:
        await self._quick.close()
        await self._slow.close()


class _Cache(Generic[Question, Answer]):
    def __init__(self, size: int) -> None:
        self._size = size
        self._answers: OrderedDict[Question, Answer] = OrderedDict()  # least recently used first

    def get(self, question: Question) -> Answer | None:
        if question in self._answers:
            self._answers.move_to_end(question)
        return self._answers.get(question)

    def keep(self, question: Question, answer: Answer) -> Answer:
        self._answers[question] = answer
        if len(self._answers) > self._size:
            self._answers.popitem(last=False)
        return answer


class _Worker:
    def __init__(self) -> None:
        self.process: asyncio.subprocess.Process | None = None
        self._one_at_a_time = asyncio.Lock()
        self._waiting = 0

    async def answer(self, question: Question, cache: _Cache[Question, Answer]) -> Answer:
        if known := cache.get(question):
            return known
        if self._waiting >= MAX_WAITING:
            raise refusals.Overloaded
        self._waiting += 1
        try:
            async with self._one_at_a_time:
                if known := cache.get(question):
                    return known
                answer: Answer | str = pickle.loads(await self._ask(pickle.dumps(question)))
        finally:
            self._waiting -= 1
        if isinstance(answer, str):
            raise NoOdds(answer)
        return cache.keep(question, answer)

    async def close(self) -> None:
        process, self.process = self.process, None
        if process is not None:
            with suppress(ProcessLookupError):
                process.kill()
            await process.communicate()

    async def _ask(self, question: bytes) -> bytes:
        if self.process is None or self.process.returncode is not None:
            self.process = await _start_process()
        questions, answers = self.process.stdin, self.process.stdout
        assert questions is not None
        assert answers is not None
        try:
            async with asyncio.timeout(_GIVE_UP_SECONDS):
                questions.write(question)
                return await answers.readexactly(int.from_bytes(await answers.readexactly(4)))
        except BaseException:
            await self.close()  # Or its late answer would be taken for the next question's.
            raise


async def _start_process() -> asyncio.subprocess.Process:
    return await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "bot.service.coach.worker"),
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        cwd=Path(bot.__file__).parent.parent,  # This copy of the package, installed or not.
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
    )
