"""What members do between their moves: ask the coach, set preferences, and take a break."""

import time

from tests.databases import sql
from tools.chaos.manager import ask

_COACHS_BUTTONS = ("Hint", "Review", "Verify")
_ONE_BREAK_IN = 20  # members


class Extras:
    def __init__(self, storm):
        self.storm = storm
        self.breaks = {}  # when each member was told that theirs had begun

    async def perhaps(self, member, seen):
        chance, counts = self.storm.chance, self.storm.report.counts
        roll = chance.random()
        labels = [each for each in _COACHS_BUTTONS if seen and each in seen.buttons]
        if roll < 0.02 and labels:
            answer = await ask(member.start_press(seen, chance.choice(labels)))
            counts["coach's buttons"] += answer is not None
        elif roll < 0.025:
            choice = {chance.choice(["turn_pings", "challenges"]): chance.random() < 0.7}
            await ask(member.start_command("preferences", **choice))
        elif roll > 0.95 and member.id % _ONE_BREAK_IN == 3 and member.id not in self.breaks:
            await self._take_a_break(member)

    async def _take_a_break(self, member):
        question = await ask(member.start_command("break", days=1))
        if question and "Confirm" in question.buttons:
            answer = await ask(member.start_press(question, "Confirm"))
            if answer and "Your break from betting ends" in answer.content:
                self.breaks[member.id] = time.time()

    def problems(self):
        self.storm.report.counts["breaks"] = len(self.breaks)
        stakes = "SELECT user_id, MAX(at) FROM ledger WHERE reason = 'stake' GROUP BY user_id"
        return [
            f"member {user_id} staked chips on a break"
            for user_id, at in sql(self.storm.url, stakes)
            if at > self.breaks.get(user_id, at)
        ]
