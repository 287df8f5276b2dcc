"""Every button, pressed on a round of every format, in every status, by everyone.

A new format adds its situations here: `test_buttons.py` fails until it has.

Ann opens each round with a bet of 100 where one is possible, and moves first. Bob is challenged or
has the second seat, with a bet of 40 at a table. Cat has nothing to do with it. A cell is the
refusal; `late` for the round shown unchanged; or else its status, `new` if it is another round, and
what each wallet gains. `moves` stands for each move and Hint that has no row of its own. A button
with no row is not this format's, and is refused to everyone, but one that no format knows any more
brings its message up to date.
"""

import re

import pytest

from bot.app import buttons
from bot.engine import Move
from bot.model.buttons import Action, RoundPress
from bot.model.refusals import Refusal
from bot.model.rounds import RoundView
from tests.service.scenes import press_of

NAMES = {1: "ann", 2: "bob", 3: "cat"}

AMOUNTS = {Action.BET: 50, Action.ALL_IN: 900, Action.SIT_FOR: 70}


def presses_of(view):
    """Every button that names a round, as it would be on this one."""
    made = [press_of(each, view.id, view.step, AMOUNTS.get(each)) for each in (*Move, *Action)]
    return [each for each in made if isinstance(each, RoundPress)]


ANNS_TURN = """
        hit         playing             NotYourTurn         NotYourRound
        stand       playing             NotYourTurn         NotYourRound
        hint        hint                NotYourTurn         NotYourRound
        moves       MoveNotAllowed      NotYourTurn         NotYourRound"""
CLOSED_TABLE = """
        join        ChooseABet          ChooseABet          ChooseABet
        sit-for     new waiting ann-70  new waiting bob-70  new waiting cat-70
        join-next   late                late                late
        leave       TableClosed         TableClosed         TableClosed
        start       late                late                late
        deal-now    late                late                late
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
        rematch     new waiting ann-100  new waiting bob-100  NotYourRound""",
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
        rematch     new playing         NotYourRound        NotYourRound""",
    ("table", "waiting"): """
        moves       late                late                NotYourRound
        join        AlreadySeated       AlreadySeated       ChooseABet
        deal-now    playing             playing             NotSeated
        sit-for     waiting ann+30      waiting bob-30      waiting cat-70
        leave       waiting ann+100     waiting bob+40      NotSeated
        start       playing             playing             NotSeated
        join-next   playing             playing             ChooseABet
        stay-in     waiting             waiting             NotSeated
        next-table  UnknownButton       UnknownButton       NotAtThatTable""",
    # Bob is in for the next deal, and Ann is not.
    ("table", "between rounds"): """
        moves       NotYourRound        late                NotYourRound
        join        playing ann-100     AlreadySeated       ChooseABet
        deal-now    playing ann-100     playing             NotSeated
        sit-for     playing ann-70      waiting bob-30      waiting cat-70
        leave       waiting             waiting bob+40      NotSeated
        start       playing ann-100     late                NotSeated
        join-next   playing ann-100     late                ChooseABet
        stay-in     playing ann-100     waiting             NotSeated
        next-table  NotAtThatTable      UnknownButton       NotAtThatTable""",
    ("table", "playing"): """
        hit         playing             playing             NotYourRound
        stand       playing             playing             NotYourRound
        hint        hint                hint                NotYourRound
        moves       MoveNotAllowed      MoveNotAllowed      NotYourRound
        double      playing ann-100     playing             NotYourRound
        split       playing ann-100     playing             NotYourRound
        surrender   playing             playing             NotYourRound
        join        AlreadySeated       AlreadySeated       ChooseABet
        sit-for     AlreadySeated       AlreadySeated       playing
        deal-now    late                late                late
        join-next   late                late                ChooseABet
        leave       playing             playing             NotSeated
        start       late                late                late
        stay-in     late                late                late
        next-table  UnknownButton       UnknownButton       NotAtThatTable""",
    # The table has gone on to its next lobby, which nobody is in yet.
    ("table", "finished"): """
        moves       late                late                NotYourRound
        join        late                late                ChooseABet
        sit-for     late                late                new waiting cat-70
        join-next   late                late                ChooseABet
        leave       new waiting         new waiting         NotSeated
        deal-now    late                late                late
        start       late                late                late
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
        if not isinstance(view, RoundView):
            words.insert(0, "hint")
        elif stored(tx) != before:
            words = [*["new"] * (view.id != pressed.round_id), view.status, *words]
        else:
            words.insert(0, "late")
        raise Undone(" ".join(words))

    with pytest.raises((Undone, Refusal)) as ended:
        await player.transactions.run(press)
    return str(ended.value) if ended.type is Undone else ended.type.__name__
