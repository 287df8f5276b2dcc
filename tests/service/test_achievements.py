import pytest

from bot.engine import Aces, Move
from bot.model.achievements import ACHIEVEMENTS, listed
from bot.model.buttons import Action
from bot.model.options import User
from bot.model.rounds import BOT
from bot.model.settings import Layout
from bot.model.times import DAY
from bot.model.training import ANSWERS
from bot.service.coach import practice, puzzle, stats
from bot.service.coach.learner import judge
from bot.service.formats import duel, solo, table, tournament
from bot.service.manage import tournaments
from bot.service.play import turns
from bot.text.messages.rounds import round_message
from bot.text.messages.standings import stats_message
from bot.text.messages.tournaments import board_message
from bot.text.messages.training import drill_message, puzzle_message
from bot.text.reader import Reader
from tests.cards import FIRST_WINS, LOSS, SECOND_WINS, WIN
from tests.engine.charts import chart_for
from tests.service.scenes import answer_to, stand_on, statements_in

BLACKJACK = "AS 9C KH 9D"
# Each is a casino deal, its moves, and all that it earns.
HANDS = [
    (BLACKJACK, "", ["A blackjack"]),
    ("AS KC KH AD", "", ["A tie of two blackjacks"]),
    ("6S 9C 4H 9D KC", "double", ["A win after doubling"]),
    ("6S 9C 4H 9D 2C", "double", []),
    ("6S 9C 5H 9D KC", "double", ["A win after doubling", "Doubled to 21"]),
    ("6S KC 5H KD KH", "hit", ["A win by 21 to 20"]),
    ("6S KC 6H 6D KH", "stand", ["A win with 12 or less"]),
    ("7S KC 6H 6D KH", "stand", []),
    ("KS 9C KH 9D QC QD", "split stand stand", ["Two split hands won"]),
    ("KS 9C KH 9D QC 2D", "split stand stand", []),
    ("2S 9C 3H 9D 4C 5C 7D", "hit hit hit", ["A five-card 21"]),
    ("2S 9C 3H 9D 9H 7D", "hit hit", []),
    ("2S 9C 9S 9D KS", "hit", ["A three-card 21 in one suit"]),
    ("2S KC 2H 9D 2C 2D 3C 3D", "hit hit hit hit stand", ["Six cards and no bust"]),
    ("2S KC 2H 9D 2C 2D 4C KD", "hit hit hit hit", []),
    ("7S 9C 7H 9D 7D", "hit", ["Three sevens"]),
    (
        "8S KC 8H KD 8C 8D 2C 2D 2H 2S",
        "split split stand stand split stand stand",
        ["Split into four hands"],
    ),
]


def titles(bits):
    return [each.title for each in listed(bits)]


def test_each_has_a_bit_of_its_own():
    assert sorted(each.number for each in ACHIEVEMENTS) == list(range(len(ACHIEVEMENTS)))


@pytest.mark.parametrize(("cards", "moves", "earned"), HANDS)
async def test_a_hand_earns_each_once_and_no_chips(ann, deck, cards, moves, earned):
    for expected in (earned, []):
        deck.stack(cards)
        view = await ann(solo.blackjack)
        for move in moves.split():
            view = await ann(turns.by_command, Move(move))
        assert (view.scene.over, titles(view.seats[0].earned)) == (True, expected)
    assert (titles((await ann(stats.stats)).achievements.held), await ann.balance()) == (
        earned,
        1000,
    )


@pytest.mark.parametrize("layout", [Layout.EXACT, Layout.COMPACT, Layout.PICTURE])
async def test_it_is_one_line_outside_the_block(ann, deck, layout):
    deck.stack(BLACKJACK, BLACKJACK)
    first, second = [
        round_message(Reader(layout=layout), await ann(solo.blackjack)).content for _ in range(2)
    ]
    line = "🏅 Achievement: **A blackjack**"
    assert first.replace(f"{line}\n", "") == second != first
    assert first.partition(line)[0].count("```") % 2 == 0


async def test_at_a_table_it_stays_with_its_result_and_is_not_earned_again(ann, deck):
    deck.stack(BLACKJACK, BLACKJACK)
    view = await ann.tap(await ann(table.sit), Action.START)
    assert "Achievement for <@1>: **A blackjack**" in round_message(Reader(), view).content
    view = await ann.tap(view, Action.JOIN_NEXT)
    assert (view.previous.scene.over, view.previous.seats[0].earned) == (True, 0)


async def test_who_earns_in_duels_and_shared_rounds(ann, bob, deck, stand):
    deck.stack(SECOND_WINS, FIRST_WINS, "KC QC 9H 9D", "KD QD AS KS")
    for earned in ([], ["A duel won going first"]):
        view = await stand(await bob.tap(await ann(duel.challenge), Action.ACCEPT))
        assert [titles(seat.earned) for seat in view.seats] == [earned, []]
    view = await stand(await bob(duel.challenge, User(BOT), seat_number=1))
    assert [seat.earned for seat in view.seats] == [0, 0]
    view = await bob(solo.deal, scope=solo.Scope.CHANNEL, aces=Aces.BEST)
    assert ((await stand(view)).seats[0].earned, (await bob(stats.stats)).achievements.held) == (
        0,
        0,
    )


async def test_it_costs_a_move_no_further_statement(ann, deck, transactions):
    costs = []
    for _ in range(2):
        deck.stack("7S 9C 7H 9D 7D")
        await ann(solo.blackjack, bet=10)
        hit = statements_in(lambda tx: turns.by_command(tx, ann.caller(), Move.HIT))
        costs.append(await transactions.run(hit))
    [(with_one, view), (without, _)] = costs
    assert (titles(view.seats[0].earned), with_one) == (["Three sevens"], without)


async def test_right_decisions_in_a_row_are_found_by_stats_and_told_once(ann, bob, deck):
    await stand_on(ann, deck, "10H KD 2S 9C")
    for _ in range(9):
        await stand_on(ann, deck, LOSS, bet=10)
    text = stats_message(Reader(), await ann(stats.stats)).content
    assert "Achievements: 0 of 20**\n-# Next: 10 right decisions in a row (9/10)" in text
    await stand_on(ann, deck, LOSS, bet=10)
    await stand_on(ann, deck, "10H KD 2S 9C")
    first, second, anothers = [
        stats_message(Reader(), await each(stats.stats, User(ann.id))).content
        for each in (ann, ann, bob)
    ]
    assert "🏅 Achievement: **10 right decisions in a row**\n-# Next: A blackjack" in first
    assert ("🏅" in second, "10 right decisions in a row" in second) == (False, True)
    assert anothers.endswith("Achievements: 1 of 20**\n10 right decisions in a row")


async def test_practice(ann):
    drill, told = await ann(practice.begin), {}
    for count in range(1, 52):
        drill = await ann.press(Action.PRACTICE, drill.id, answer_to(drill.problem, right=True))
        if "🏅" in drill_message(Reader(), drill).content:
            told[count] = titles(drill.earned)
    assert told == {10: ["10 in a row in practice"], 50: ["50 in a row in practice"]}


async def test_puzzles(ann, clock):
    told = {}
    for day in range(1, 9):
        asked = await ann(puzzle.today)
        best = judge(chart_for(asked.problem.rules), asked.problem, Move.HIT).advice.best
        move = best if day == 3 else next(m for m in asked.problem.position.moves if m is not best)
        answered = await ann.press(Action.PUZZLE, asked.day, ANSWERS.index(move))
        if "🏅" in puzzle_message(Reader(), answered).content:
            told[day] = titles(answered.earned)
        clock.now += DAY
    assert told == {3: ["A puzzle solved"], 7: ["A week of puzzles"]}


async def test_a_tournament(ann, manager, deck, clock, do_jobs):
    for is_news in (True, False):
        await manager(tournaments.start, hands=5, minutes=1)
        for _ in range(5):
            deck.stack(WIN)
            await ann.tap(await ann(tournament.play, 10), Move.STAND)
        clock.now += 60
        [result] = await do_jobs()
        text = board_message(Reader(), result.subject).content
        assert ("Achievement for <@1>: **A tournament won**" in text) == is_news


async def test_forget_deletes_them(ann, bob, deck, stand):
    deck.stack(FIRST_WINS)
    result = await stand(await bob.tap(await ann(duel.challenge), Action.ACCEPT))
    await ann.forget()
    assert (await ann(stats.stats)).achievements.held == 0
    assert [seat.earned for seat in (await bob.press(Move.HIT, result.id)).seats] == [0, 0]
