"""Sending a contest's news: a tournament's live board, a result, and the champion's role."""

import asyncio
from dataclasses import replace
from functools import partial
from weakref import WeakValueDictionary

from bot.app.messenger import Messenger
from bot.model.champions import RoleReport
from bot.model.managing import SeasonResult
from bot.model.tournaments import Stage
from bot.service import locks
from bot.service.manage import champions, results, tournament_board
from bot.service.outbox import BoardNews, PrivateResult, Result, RoleChanges
from bot.service.transactions import Transactions
from bot.text.message import Message
from bot.text.messages.champions import trouble_message
from bot.text.messages.seasons import season_message
from bot.text.messages.tournaments import board_message, notice_message
from bot.text.reader import Reader


class Contests:
    def __init__(self, transactions: Transactions, messenger: Messenger) -> None:
        self._transactions = transactions
        self._messenger = messenger
        # A board, and a server's roles, take one change at a time, or a slow one could land last.
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def edit_board(self, news: BoardNews) -> None:
        tournament, reader = news.board.tournament, Reader(*news.audience)
        channel_id, message = tournament.channel_id, board_message(reader, news.board)
        async with self._turns.setdefault(tournament.id, asyncio.Lock()):
            edited_id = await self._messenger.edit(news.token, message) if news.token else None
            if edited_id is None and tournament.message_id is not None:
                await self._messenger.edit_post(channel_id, tournament.message_id, message)
            elif not news.token and tournament.stage is Stage.OPEN:  # Its own is out of reach.
                edited_id = await self._messenger.post(channel_id, message, str(tournament.id))
            if news.notice:
                notice = notice_message(reader, tournament, news.notice)
                await self._messenger.post(channel_id, notice)
        if edited_id is not None and edited_id != tournament.message_id:
            note = partial(tournament_board.note_message, news=news, message_id=edited_id)
            await self._transactions.run(note, locks.channel(tournament.guild_id, channel_id))

    async def post_result(self, result: Result) -> None:
        job, message = result.job, _result_message(result)
        if result.if_answered or await self._messenger.post(job.channel_id, message, result.key):
            note = partial(results.note_sent, result=result)
            await self._transactions.run(note, locks.channel(job.guild_id, job.channel_id))

    async def tell_the_winner(self, result: PrivateResult) -> None:
        await self._messenger.follow_up(
            result.token, replace(_result_message(result), private=True)
        )

    async def change_roles(self, changes: RoleChanges) -> None:
        job = changes.job
        change = partial(self._messenger.change_role, job.guild_id)
        async with self._turns.setdefault(job.guild_id, asyncio.Lock()):
            report = RoleReport(
                {crown: await change(crown, give=False) for crown in changes.take},
                {crown: await change(crown, give=True) for crown in changes.give},
            )
            if job.channel_id and (message := trouble_message(Reader(*changes.audience), report)):
                await self._messenger.post(job.channel_id, message)
            note = partial(champions.note_report, changes=changes, report=report)
            await self._transactions.run(note, locks.whole_server(job.guild_id))


def _result_message(result: Result | PrivateResult) -> Message:
    if isinstance(result.subject, SeasonResult):
        return season_message(Reader(*result.audience), result.subject)
    return board_message(Reader(*result.audience), result.subject)
