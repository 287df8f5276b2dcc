"""Every button, pressed on a round of every format, in every status, by everyone.

A new format adds its situations here: the last test fails until it has.

Ann opens each round with a bet of 100 where one is possible, and moves first. Bob is challenged or
has the second seat, with a bet of 40 at a table. Cat has nothing to do with it. A cell is the
refusal; `late` for the round shown unchanged; or else its status, `new` if it is another round, and
what each wallet gains. `moves` stands for each move and Hint that has no row of its own. A button
with no row is not this format's, and is refused to everyone.
"""

import re

import pytest

from bot.app import buttons
from bot.engine import Move
from bot.model.buttons import Action, Press
from bot.model.options import User
from bot.model.refusals import Refusal
from bot.model.rounds import RoundView, Status
from bot.service.formats import FORMATS, dealing, duels, tables
from bot.service.rounds import moves

NAMES = {1: "ann", 2: "bob", 3: "cat"}

NOT_A_ROUNDS = {Action.HELP}

EXPECTED = {
    ("solo", "playing"): """
        hit         playing             NotYourRound        NotYourRound
        stand       finished            NotYourRound        NotYourRound
        double      finished ann+300    NotYourRound        NotYourRound
        split       playing ann-100     NotYourRound        NotYourRound
        surrender   finished ann+50     NotYourRound        NotYourRound
        hint        hint                NotYourRound        NotYourRound
        moves       MoveNotAllowed      NotYourRound        NotYourRound
        again       UnknownButton       NotYourRound        NotYourRound
        try-casino  UnknownButton       NotYourRound        NotYourRound""",
    ("solo", "finished"): """
        moves       late                NotYourRound        NotYourRound
        again       new playing ann-100  NotYourRound       NotYourRound
        try-casino  new playing         NotYourRound        NotYourRound""",
    ("shared", "playing"): """
        hit         playing             playing             playing
        stand       finished            finished            finished
        hint        hint                hint                hint
        moves       MoveNotAllowed      MoveNotAllowed      MoveNotAllowed""",
    ("shared", "finished"): """
        moves       late                late                late
        again       new playing         new playing         new playing""",
    ("duel", "waiting"): """
        moves       late                NotYourRound        NotYourRound
        accept      OwnChallenge        playing bob-100     NotYourChallenge
        decline     withdrawn ann+100   declined ann+100    NotYourChallenge
        rematch     UnknownButton       NotYourRound        NotYourRound""",
    ("duel", "playing"): """
        hit         playing             NotYourTurn         NotYourRound
        stand       playing             NotYourTurn         NotYourRound
        hint        hint                NotYourTurn         NotYourRound
        moves       MoveNotAllowed      NotYourTurn         NotYourRound
        accept      late                late                ChallengeTaken
        decline     late                late                ChallengeTaken
        rematch     UnknownButton       UnknownButton       NotYourRound""",
    ("duel", "finished"): """
        moves       late                late                NotYourRound
        accept      late                late                ChallengeTaken
        decline     late                late                ChallengeTaken
        rematch     new waiting ann-100  new waiting bob-100  NotYourRound""",
    **{
        ("duel", status): """
        moves       late                NotYourRound        NotYourRound
        accept      late                late                late
        decline     late                late                late
        rematch     UnknownButton       NotYourRound        NotYourRound"""
        for status in ("declined", "withdrawn", "lapsed")
    },
    ("table", "waiting"): """
        moves       late                late                NotYourRound
        join        late                late                waiting cat-100
        leave       waiting ann+100     waiting bob+40      NotSeated
        start       playing             playing             NotSeated
        next-table  UnknownButton       UnknownButton       NotAtThatTable""",
    ("table", "playing"): """
        hit         playing             NotYourTurn         NotYourRound
        stand       playing             NotYourTurn         NotYourRound
        double      playing ann-100     NotYourTurn         NotYourRound
        split       playing ann-100     NotYourTurn         NotYourRound
        surrender   playing             NotYourTurn         NotYourRound
        hint        hint                NotYourTurn         NotYourRound
        moves       MoveNotAllowed      NotYourTurn         NotYourRound
        join        late                late                TableInPlay
        leave       late                late                TableInPlay
        start       late                late                TableInPlay
        next-table  UnknownButton       UnknownButton       NotAtThatTable""",
    ("table", "finished"): """
        moves       late                late                NotYourRound
        join        late                late                late
        leave       late                late                late
        start       late                late                late
        next-table  new waiting ann-100  new waiting bob-40  NotAtThatTable""",
    ("table", "withdrawn"): """
        moves       NotYourRound        NotYourRound        NotYourRound
        join        late                late                late
        leave       late                late                late
        start       late                late                late
        next-table  NotAtThatTable      NotAtThatTable      NotAtThatTable""",
    ("table", "lapsed"): """
        moves       late                late                NotYourRound
        join        late                late                late
        leave       late                late                late
        start       late                late                late
        next-table  UnknownButton       UnknownButton       NotAtThatTable""",
}
CARDS = {
    "solo": "5S 10C 5H 7D 9C 2C",
    "shared": "10C 9D 5S 5H 2C",
    "duel": "5S 5H 2C 3C 4C",
    "table": "5S 6S 10C 5H 6H 7D 2C 3C",
}


@pytest.fixture
def arrange(ann, bob, deck, clock, expire):
    async def lobby(name):
        if name == "duel":
            return await ann(duels.challenge, User(bob.id), bet=100)
        await ann(tables.sit, 100)
        return await bob(tables.sit, 40)

    async def arrange(name, status):
        deck.stack(*[CARDS[name]] * 4)
        if name in ("solo", "shared"):
            options = {"bet": 100} if name == "solo" else {"scope": dealing.Scope.CHANNEL}
            view = await ann(dealing.deal, **options)
        else:
            view = await lobby(name)
        if status == "lapsed":
            clock.now += 600
            view = (await expire(view)).view
        elif name == "table" and status == "withdrawn":
            view = [await each.press(Action.LEAVE, view.id) for each in (ann, bob)][-1]
        elif status in ("declined", "withdrawn"):
            view = await (bob if status == "declined" else ann).press(Action.DECLINE, view.id)
        elif status != "waiting" and view.status is Status.WAITING:
            view = await bob.press(Action.ACCEPT if name == "duel" else Action.START, view.id)
        while status == "finished" and view.mover:
            view = await ann.but(id=view.mover.user_id)(moves.by_command, Move.STAND)
        assert view.status == status
        return view

    return arrange


class Undone(Exception):
    pass


async def outcome_of(player, pressed):
    """What the press does, as a cell. It is rolled back, so that the next finds the same round."""

    def stored(tx):
        return [
            tx.db.query(f"SELECT * FROM {table} ORDER BY 1, 2") for table in ("rounds", "seats")
        ]

    def balances(tx):
        return dict(tx.db.query("SELECT user_id, balance FROM wallets"))

    def press(tx):
        before, had = stored(tx), balances(tx)
        view = buttons.handler_of(pressed).use_case(tx, player.caller(), pressed)
        gains = {each: has - had.get(each, 1000) for each, has in sorted(balances(tx).items())}
        words = [f"{NAMES[each]}{gain:+}" for each, gain in gains.items() if gain]
        if stored(tx) != before:
            words = [*["new"] * (view.id != pressed.subject), view.status, *words]
        else:
            words.insert(0, "late" if isinstance(view, RoundView) else "hint")
        raise Undone(" ".join(words))

    with pytest.raises((Undone, Refusal)) as ended:
        await player.transactions.run(press)
    return str(ended.value) if ended.type is Undone else ended.type.__name__


@pytest.mark.parametrize(("name", "status"), EXPECTED)
async def test_each_button_for_each_member(arrange, ann, bob, cat, name, status):
    view = await arrange(name, status)
    lines = EXPECTED[name, status].strip().splitlines()
    rows = {first: cells for first, *cells in (re.split("  +", line.strip()) for line in lines)}
    expected, actual = {}, {}
    for action in {*Move, *Action} - NOT_A_ROUNDS:
        is_of_a_step = isinstance(action, Move) or action is Action.HINT
        expected[action] = rows.get(
            action, rows["moves"] if is_of_a_step else ["UnknownButton"] * 3
        )
        pressed = Press(view.id, view.step, action)
        actual[action] = [await outcome_of(each, pressed) for each in (ann, bob, cat)]
    assert actual == expected


@pytest.mark.parametrize("name", FORMATS)
async def test_a_move_of_another_step_or_from_another_channel_does_nothing(arrange, ann, name):
    view = await arrange(name, "playing")
    assert await outcome_of(ann, Press(view.id, view.step + 1, Move.STAND)) == "late"
    elsewhere = ann.but(channel_id=7)
    assert await outcome_of(elsewhere, Press(view.id, view.step, Move.STAND)) == "UnknownButton"


def test_every_format_is_in_the_table():
    needed = {(name, status) for name in FORMATS for status in ("playing", "finished")}
    with_a_lobby = [name for name, format_ in FORMATS.items() if format_.lobby_buttons]
    needed |= {(name, status) for name in with_a_lobby for status in ("waiting", "lapsed")}
    assert needed <= set(EXPECTED)
