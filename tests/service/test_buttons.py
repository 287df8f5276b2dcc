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
from bot.model.rounds import BOT, RoundView
from bot.model.standings import BOARD_ACTIONS
from bot.service.formats import duel, solo, table, tournament
from bot.service.manage import managers, tournaments
from bot.service.play import lookup
from bot.service.play.format import FORMATS, plain_view

NAMES = {1: "ann", 2: "bob", 3: "cat"}

NOT_A_ROUNDS = {
    Action.HELP,
    Action.DAILY,
    Action.DEAL_FOR,
    Action.JOIN_FOR,
    Action.ERASE,
    Action.END_SEASON,
}
NOT_A_ROUNDS |= {Action.ENTER, Action.STANDINGS, Action.HAND_FOR, Action.HAND_FOR_ALL}
NOT_A_ROUNDS |= {Action.REVIEW, Action.VERIFY, Action.OLDER, Action.NEWER}
NOT_A_ROUNDS |= {Action.PRACTICE, Action.PUZZLE, Action.BREAK, Action.LEDGER}
NOT_A_ROUNDS |= {Action.NO_CHAMPION_ROLE, Action.ASK_TO_FORGET}
NOT_A_ROUNDS |= {Action.BLACKJACK_FOR, Action.LEADERBOARD, Action.SHOW_ROUND}
NOT_A_ROUNDS |= set(BOARD_ACTIONS.values())
AMOUNTS = {Action.BET: 50, Action.ALL_IN: 900}

ANNS_TURN = """
        hit         playing             NotYourTurn         NotYourRound
        stand       playing             NotYourTurn         NotYourRound
        hint        hint                NotYourTurn         NotYourRound
        moves       MoveNotAllowed      NotYourTurn         NotYourRound"""
CLOSED_TABLE = """
        join        new waiting ann-100  new waiting bob-100  new waiting cat-100
        join-next   late                late                late
        leave       TableClosed         TableClosed         TableClosed
        start       late                late                late
        one-more    late                late                late
        stay-in     late                late                late"""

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
        bet         UnknownButton       NotYourRound        NotYourRound
        all-in      UnknownButton       NotYourRound        NotYourRound
        top-up      UnknownButton       NotYourRound        NotYourRound
        try-casino  UnknownButton       NotYourRound        NotYourRound""",
    ("solo", "finished"): """
        moves       late                NotYourRound        NotYourRound
        again       new playing ann-100  NotYourRound       NotYourRound
        bet         new playing ann-50  NotYourRound        NotYourRound
        all-in      new playing ann-900  NotYourRound       NotYourRound
        top-up      late ann+200        NotYourRound        NotYourRound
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
    ("duel", "playing"): f"""{ANNS_TURN}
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
        for status in ("declined", "withdrawn", "lapsed", "closed")
    },
    ("match", "waiting"): """
        moves       late                NotYourRound        NotYourRound
        accept      OwnChallenge        playing bob-100     NotYourChallenge
        decline     withdrawn ann+100   declined ann+100    NotYourChallenge
        rematch     UnknownButton       NotYourRound        NotYourRound""",
    ("match", "playing"): f"""{ANNS_TURN}
        accept      late                late                ChallengeTaken
        decline     late                late                ChallengeTaken
        rematch     UnknownButton       UnknownButton       NotYourRound""",
    ("match", "finished"): """
        moves       late                late                NotYourRound
        accept      late                late                ChallengeTaken
        decline     late                late                ChallengeTaken
        rematch     AlreadyReopened     AlreadyReopened     NotYourRound""",
    ("match", "lapsed"): """
        moves       late                NotYourRound        NotYourRound
        accept      late                late                late
        decline     late                late                late
        rematch     UnknownButton       NotYourRound        NotYourRound""",
    ("later-hand", "waiting"): """
        moves       late                late                NotYourRound
        next-hand   playing             playing             NotYourRound
        rematch     UnknownButton       UnknownButton       NotYourRound""",
    ("later-hand", "playing"): """
        hit         NotYourTurn         playing             NotYourRound
        stand       NotYourTurn         playing             NotYourRound
        hint        NotYourTurn         hint                NotYourRound
        moves       NotYourTurn         MoveNotAllowed      NotYourRound
        next-hand   late                late                NotYourRound
        rematch     UnknownButton       UnknownButton       NotYourRound""",
    ("later-hand", "finished"): """
        moves       late                late                NotYourRound
        next-hand   late                late                NotYourRound
        rematch     new waiting ann-100  new waiting bob-100  NotYourRound""",
    ("later-hand", "lapsed"): """
        moves       late                late                NotYourRound
        next-hand   late                late                NotYourRound
        rematch     UnknownButton       UnknownButton       NotYourRound""",
    ("bot", "waiting"): """
        moves       late                NotYourRound        NotYourRound
        next-hand   playing             NotYourRound        NotYourRound
        rematch     UnknownButton       NotYourRound        NotYourRound""",
    ("bot", "playing"): """
        hit         playing             NotYourRound        NotYourRound
        stand       finished            NotYourRound        NotYourRound
        hint        hint                NotYourRound        NotYourRound
        moves       MoveNotAllowed      NotYourRound        NotYourRound
        next-hand   late                NotYourRound        NotYourRound
        rematch     UnknownButton       NotYourRound        NotYourRound""",
    ("bot", "finished"): """
        moves       late                NotYourRound        NotYourRound
        next-hand   late                NotYourRound        NotYourRound
        rematch     new playing         NotYourRound        NotYourRound""",
    ("bot", "lapsed"): """
        moves       late                NotYourRound        NotYourRound
        next-hand   late                NotYourRound        NotYourRound
        rematch     UnknownButton       NotYourRound        NotYourRound""",
    ("table", "waiting"): """
        moves       late                late                NotYourRound
        join        waiting             waiting             waiting cat-100
        leave       waiting ann+100     waiting bob+40      NotSeated
        start       playing             playing             NotSeated
        one-more    playing             playing             NotSeated
        join-next   playing             playing             waiting cat-100
        stay-in     waiting             waiting             NotSeated
        next-table  UnknownButton       UnknownButton       NotAtThatTable""",
    # Bob is in for the next deal, and Ann is not.
    ("table", "between rounds"): """
        moves       NotYourRound        late                NotYourRound
        join        playing ann-100     late                waiting cat-100
        leave       waiting             waiting bob+40      NotSeated
        start       NotIn               playing             NotSeated
        one-more    playing ann-100     late                NotSeated
        join-next   playing ann-100     late                waiting cat-100
        stay-in     playing ann-100     waiting             NotSeated
        next-table  NotAtThatTable      UnknownButton       NotAtThatTable""",
    ("table", "playing"): f"""{ANNS_TURN}
        double      playing ann-100     NotYourTurn         NotYourRound
        split       playing ann-100     NotYourTurn         NotYourRound
        surrender   playing             NotYourTurn         NotYourRound
        join        late                late                playing
        join-next   late                late                playing
        leave       playing             playing             NotSeated
        start       late                late                late
        one-more    late                late                late
        stay-in     late                late                late
        next-table  UnknownButton       UnknownButton       NotAtThatTable""",
    # The table has gone on to its next lobby, which nobody is in yet.
    ("table", "finished"): """
        moves       late                late                NotYourRound
        join        late                late                new waiting cat-100
        join-next   late                late                new waiting cat-100
        leave       new waiting         new waiting         NotSeated
        start       late                late                late
        one-more    late                late                late
        stay-in     late                late                late
        next-table  late                late                NotAtThatTable""",
    ("table", "withdrawn"): f"""{CLOSED_TABLE}
        moves       NotYourRound        NotYourRound        NotYourRound
        next-table  NotAtThatTable      NotAtThatTable      NotAtThatTable""",
    **{
        ("table", status): f"""{CLOSED_TABLE}
        moves       late                late                NotYourRound
        next-table  UnknownButton       UnknownButton       NotAtThatTable"""
        for status in ("lapsed", "closed")
    },
    # Its stakes are the entry's, so no wallet changes.
    ("tournament", "playing"): """
        hit         playing             NotYourRound        NotYourRound
        stand       finished            NotYourRound        NotYourRound
        double      finished            NotYourRound        NotYourRound
        split       playing             NotYourRound        NotYourRound
        surrender   finished            NotYourRound        NotYourRound
        hint        UnknownButton       NotYourRound        NotYourRound
        moves       MoveNotAllowed      NotYourRound        NotYourRound""",
    ("tournament", "finished"): """
        moves       late                NotYourRound        NotYourRound""",
}
EXPECTED |= {("blackjack", status): EXPECTED["solo", status] for status in ("playing", "finished")}
# A duel with a bet draws its seats. A plain one is the same with no chips.
for (name, status), rows in list(EXPECTED.items()):
    if name == "duel":
        EXPECTED["drawn-duel", status] = rows
        EXPECTED[name, status] = re.sub(r" (ann|bob)[+-]100", "", rows)
CARDS = {
    "blackjack": "5S 10C 5H 7D 9C 2C",
    "solo": "5S 10C 5H 7D 9C 2C",
    "tournament": "5S 10C 5H 7D 9C 2C",
    "shared": "10C 9D 5S 5H 2C",
    "table": "5S 6S 10C 5H 6H 7D 2C 3C",
}


DUEL_CARDS = "5S 5H 9C 9D 2C 3C"


@pytest.fixture
def arrange(ann, bob, manager, deck, clock, expire, transactions):
    async def stand_to_the_end(view):
        while view.mover:
            view = await ann.but(id=view.mover.user_id).tap(view, Move.STAND)
        return view

    async def opened(name, status):
        if name in ("solo", "shared"):
            options = {"bet": 100} if name == "solo" else {"scope": solo.Scope.CHANNEL}
            return await ann(solo.deal, **options)
        if name == "blackjack":
            return await ann(solo.blackjack, bet=100)
        if name == "tournament":
            await manager(tournaments.start)
            return await ann(tournament.play, 100)
        if name == "table":
            await ann(table.sit, 100)
            return await bob(table.sit, 40)
        if name == "bot":
            if status in ("playing", "finished"):
                return await ann(duel.challenge, User(BOT))
            return await stand_to_the_end(await ann(duel.challenge, User(BOT), hands=2))
        terms = {"duel": {}, "drawn-duel": {"bet": 100}}.get(name, {"bet": 100, "hands": 2})
        view = await ann(duel.challenge, User(bob.id), **terms)
        if name == "later-hand":
            return await stand_to_the_end(await bob.tap(view, Action.ACCEPT))
        return view

    async def arrange(name, status):
        deck.stack(*[CARDS.get(name, DUEL_CARDS)] * 20)
        view = await opened(name, status)
        round_id = view.id
        if status == "lapsed":
            clock.now += 600
            await expire(view)
        elif status == "closed":
            await manager(managers.close)
        elif name == "table" and status == "withdrawn":
            await bob.tap(await ann.tap(view, Action.LEAVE), Action.LEAVE)
        elif status in ("declined", "withdrawn"):
            await (bob if status == "declined" else ann).tap(view, Action.DECLINE)
        elif status != "waiting":
            for deal in {Action.ACCEPT, Action.START, Action.NEXT_HAND}.intersection(view.actions):
                view = await bob.tap(view, deal)
            if status != "playing":
                view = await stand_to_the_end(view)
        if status == "between rounds":
            round_id, status = (await bob.tap(view, Action.JOIN_NEXT)).id, "waiting"
        view = await transactions.run(lambda tx: plain_view(tx, lookup.by_id(tx, round_id)))
        assert (view.kind, view.status) == (name, status)
        return view

    return arrange


class Undone(Exception):
    pass


async def outcome_of(player, pressed):
    """What the press does, as a cell. It is rolled back, so that the next finds the same round."""

    def stored(tx):
        rounds = "SELECT id, status, moves, deadline, next_id, message_id FROM rounds"
        queries = (rounds, "SELECT * FROM seats", "SELECT * FROM sitters", "SELECT * FROM series")
        return [tx.db.query(f"{each} ORDER BY 1, 2") for each in queries]

    def balances(tx):
        return dict(tx.db.query("SELECT user_id, balance FROM wallets"))

    def press(tx):
        before, had = stored(tx), balances(tx)
        handler, arguments = buttons.route(pressed)
        view = handler.use_case(tx, player.caller(player.message_id), **arguments)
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
        pressed = Press(view.id, view.step, action, AMOUNTS.get(action))
        actual[action] = [await outcome_of(each, pressed) for each in (ann, bob, cat)]
    assert actual == expected


@pytest.mark.parametrize("name", FORMATS)
async def test_a_move_of_another_step_or_from_another_channel_does_nothing(arrange, ann, name):
    view = await arrange(name, "playing")
    ann = ann.but(id=view.mover.user_id)
    assert await outcome_of(ann, Press(view.id, view.step + 1, Move.STAND)) == "late"
    elsewhere = ann.but(channel_id=7)
    assert await outcome_of(elsewhere, Press(view.id, view.step, Move.STAND)) == "UnknownButton"


def test_every_format_is_in_the_table():
    needed = {(name, status) for name in FORMATS for status in ("playing", "finished")}
    with_a_lobby = [name for name, format_ in FORMATS.items() if format_.lobby_buttons]
    needed |= {(name, status) for name in with_a_lobby for status in ("waiting", "lapsed")}
    assert needed <= set(EXPECTED)
