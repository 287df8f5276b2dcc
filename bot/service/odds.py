"""Odds and charts on request, from worker processes that run only while they are needed.

A thread would share the interpreter's lock with every move. A process of low priority does not,
and it keeps NumPy out of the bot's own memory.
"""

import asyncio
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, cast

from cachetools import LRUCache

from bot.engine import Rules
from bot.engine.advice import Advice
from bot.engine.chart import Chart
from bot.engine.counting import Indices, IndicesFor
from bot.engine.game import Position
from bot.model import refusals

Question = Position | Rules | IndicesFor
Answers = LRUCache[Question, Any]

MAX_WAITING = 50
_POSITIONS_KEPT = 2048
_CHARTS_KEPT = 16
_GIVE_UP_SECONDS = 60
_IDLE_SECONDS = 30
# It is given the bot's own import path, because the bot may be run without being installed.
_PROGRAM = "import sys; sys.path[:] = sys.argv[1:]; import bot.service.odds_process as p; p.main()"


class Odds:
    def __init__(self) -> None:
        # Charts and grading take seconds, and no hint should wait behind them.
        self.quick, self.slow = Worker(), Worker()
        self._advice: Answers = LRUCache(_POSITIONS_KEPT)
        self._charts: Answers = LRUCache(_CHARTS_KEPT)
        self._indices: Answers = LRUCache(_CHARTS_KEPT)

    async def advise(self, position: Position) -> Advice:
        return cast(Advice, await self.quick.answer(position, self._advice))

    async def advise_at_leisure(self, position: Position) -> Advice:
        return cast(Advice, await self.slow.answer(position, self._advice))

    async def chart(self, rules: Rules) -> Chart:
        return cast(Chart, await self.slow.answer(rules, self._charts))

    async def indices(self, rules: Rules) -> Indices:
        return cast(Indices, await self.slow.answer(IndicesFor(rules), self._indices))

    def close(self) -> None:
        self.quick.close()
        self.slow.close()


class Worker:
    """One process. All who wait for the same answer count as one question."""

    def __init__(self) -> None:
        self.one_at_a_time = asyncio.Lock()
        self._process: _Process | None = None
        self._idle_timer: asyncio.TimerHandle | None = None
        self._asked: dict[Question, asyncio.Task[object]] = {}

    @property
    def pid(self) -> int | None:
        return self._process.pid if self._process else None

    async def answer(self, question: Question, known: Answers) -> object:
        if question in known:
            return known[question]
        if question not in self._asked:
            if len(self._asked) >= MAX_WAITING:
                raise refusals.Overloaded
            self._asked[question] = asyncio.create_task(self._find_out(question, known))
        return await asyncio.shield(self._asked[question])

    def close(self) -> None:
        for task in self._asked.values():
            task.cancel()
        self._stop_process()

    async def _find_out(self, question: Question, known: Answers) -> object:
        try:
            async with self.one_at_a_time:
                try:
                    answer = await self._ask(question)
                except _ProcessDied:  # A host that is short of memory kills it first.
                    answer = await self._ask(question)
        finally:
            del self._asked[question]
        known[question] = answer
        return answer

    async def _ask(self, question: Question) -> object:
        self._cancel_idle_timer()
        self._process = self._process or _Process()
        try:
            async with asyncio.timeout(_GIVE_UP_SECONDS):
                answer = await self._process.ask(question)
        except BaseException:  # A late answer would be taken for the next question's.
            self._stop_process()
            raise
        self._idle_timer = asyncio.get_running_loop().call_later(_IDLE_SECONDS, self._stop_process)
        if isinstance(answer, Exception):
            raise answer
        return answer

    def _stop_process(self) -> None:
        self._cancel_idle_timer()
        if self._process is not None:
            self._process.stop()
        self._process = None

    def _cancel_idle_timer(self) -> None:
        if self._idle_timer is not None:
            self._idle_timer.cancel()


class _ProcessDied(Exception):
    """The odds process ended before it had answered."""


class _Process:
    """A thread waits on its pipes, since PostgreSQL's event loop on Windows can watch none."""

    def __init__(self) -> None:
        # In a group of its own, it is spared a Ctrl-C that comes before it can ignore one.
        self._child = subprocess.Popen(
            [sys.executable, "-c", _PROGRAM, *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            process_group=None if sys.platform == "win32" else 0,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._thread = ThreadPoolExecutor(1, "odds")
        self.pid = self._child.pid

    async def ask(self, question: Question) -> object:
        return await asyncio.wrap_future(self._thread.submit(self._exchange, question))

    def stop(self) -> None:
        self._child.kill()
        self._thread.submit(self._clear_away)
        self._thread.shutdown(wait=False)

    def _exchange(self, question: Question) -> object:
        assert self._child.stdin is not None
        assert self._child.stdout is not None
        try:
            pickle.dump(question, self._child.stdin)
            self._child.stdin.flush()
            return pickle.load(self._child.stdout)
        except (EOFError, OSError, pickle.UnpicklingError) as error:
            raise _ProcessDied from error

    def _clear_away(self) -> None:
        with suppress(OSError), self._child:  # This closes its pipes, and waits for its end.
            pass
