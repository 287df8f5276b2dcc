"""The same games at a keyboard. When input is piped, standard output is the transcript alone."""

import secrets
import shutil
import sys
import textwrap
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NoReturn, TextIO, TypeVar

from bot.engine import Game, GameName, Move, Result, Rules, open_shoe, start
from bot.engine.cards import Cards
from bot.engine.draw import SEED_BYTES
from bot.model.bets import read_bet
from bot.model.coaching import Hint
from bot.model.refusals import UnreadableBet
from bot.model.rounds import Score
from bot.model.scene import Scene, scene_of
from bot.text.layouts.exact.frames import Seating
from bot.text.layouts.exact.message import NARRATORS
from bot.text.markup import plain
from bot.text.messages.hints import counsel, odds_table
from bot.text.reader import Reader
from bot.text.words import rules_in_force

T = TypeVar("T")

STARTING_CHIPS = 1000
_ENGLISH = Reader()

# A beginning is enough. Where several fit, the first wins: "s" stands and "sp" splits.
_WORDS = {
    Move.HIT: ("hit", "yes"),
    Move.STAND: ("stand", "no"),
    Move.DOUBLE: ("double",),
    Move.SPLIT: ("split",),
    Move.SURRENDER: ("surrender",),
    Move.INSURE: ("yes", "insure"),
    Move.NO_INSURANCE: ("no",),
}


class BadAnswer(Exception):
    """What was typed cannot be used. The message says why."""


def play(rules: Rules, stacked: Cards = (), bet: int = 0) -> None:
    """At a terminal, round after round. With piped input or stacked cards, one."""
    at_keyboard = sys.stdin.isatty()
    balance = STARTING_CHIPS
    if at_keyboard:
        aside(f"{rules_in_force(_ENGLISH, rules)}.")
        aside("Answer with a first letter. Type hint for advice, or q to quit.\n")
    try:
        while True:
            balance += _play_round(rules, stacked, bet, balance).net
            if stacked or not at_keyboard:
                return
            print()
            if not balance:
                aside("You are out of chips. Start the game again to get more.")
                return
            next_bet = _ask_next_bet(rules, bet, balance)
            if next_bet is None:
                return
            bet = next_bet
            print()
    except EOFError:
        print()


def chips_for(typed: str, balance: int) -> int:
    try:
        bet = read_bet(typed)
    except UnreadableBet as error:
        raise BadAnswer(error.flaw.value.replace("`", "")) from error
    chips = bet if isinstance(bet, int) else bet.of(balance)
    if not 1 <= chips <= balance:
        raise BadAnswer(f"A bet must be from 1 to {_ENGLISH.chips(balance)}.")
    return chips


def _ask_next_bet(rules: Rules, bet: int, balance: int) -> int | None:
    """Returns None if the player has had enough."""
    again = {"yes": bet, "no": None}
    if rules.game is not GameName.CASINO:
        return _ask("Play again (y/n)?", again, partial(_refuse, "y or n", None))
    read = partial(chips_for, balance=balance)
    if bet > balance:
        aside(f"You have {_ENGLISH.chips(balance)} left, which is not enough to bet {bet:,} again.")
        return _ask("New bet (or q to quit)?", {"no": None}, read)
    return _ask(f"Play again (y/n, or type a {'new bet' if bet else 'bet'})?", again, read)


def play_match(rules: Rules, hands: int, stacked: Cards = ()) -> None:
    """Two players, A and B, who swap seats each hand. Stacked cards go on top of the first."""
    names, score = ("A", "B"), Score(hands)
    try:
        while not score.decided:
            print(f"Hand {score.played + 1} of {hands}: {names[0]} is Player 1")
            result = _play_round(rules, () if score.played else stacked, 0, 0)
            score = score.after(result.outcome)
            wins = dict(zip(names, score.wins, strict=True))
            print(f"Score: A {wins['A']}, B {wins['B']}\n")
            names, score = names[::-1], score.swapped()
    except EOFError:
        print()
        return
    print("The match is tied" if score.leader is None else f"{names[score.leader]} wins the match")


def _play_round(rules: Rules, stacked: Cards, bet: int, balance: int) -> Result:
    narrator = NARRATORS[rules.game]
    shoe = open_shoe(secrets.token_bytes(SEED_BYTES), 0, rules.decks, stacked)
    before: Scene | None = None
    game = start(rules, shoe, (bet, bet) if rules.game is GameName.DUEL else (bet,))
    while not game.over:
        scene = scene_of(game)
        frame = narrator.frame(before, scene, Seating())
        print(*frame.statements, sep="\n")
        offered = game.affordable_moves(balance - game.stake(0))
        hint = partial(_hint, game, offered)
        move = ask_move(frame.question or "", rules.game, offered, hint)
        print(end=narrator.after_answer.removeprefix("\n"))
        before, game = scene, game.play(move)
    result = game.result(0)
    print(narrator.frame(before, scene_of(game), Seating(balances=[balance + result.net])))
    return result


def ask_move(
    question: str, game: GameName, offered: Sequence[Move], hint: Callable[[], str] | None = None
) -> Move:
    answers = [NARRATORS[game].answer(move) for move in offered]
    if len(offered) > 2 and sys.stdin.isatty():
        aside(f"({_ENGLISH.either(answers)})")
    refuse = partial(_refuse, _ENGLISH.either(answers), hint)
    move = _ask(question, _spellings(offered, answers), refuse)
    if not sys.stdin.isatty():
        print(NARRATORS[game].answer(move))
    return move


def _hint(game: Game, offered: tuple[Move, ...]) -> str:
    from bot.engine.odds import evaluate  # NumPy is loaded only where odds are wanted.

    position = game.position()
    hint = Hint(position, evaluate(position), offered, game.bets[game.turn or 0])
    return "\n".join([*map(plain, counsel(_ENGLISH, hint)), *odds_table(hint, digits=4)])


def _spellings(offered: Sequence[Move], answers: Sequence[str]) -> dict[str, Move]:
    """Yes and no are moves only where the question is put that way."""
    return {
        word: move
        for move, answer in zip(offered, answers, strict=True)
        for word in _WORDS[move]
        if word not in ("yes", "no") or word.startswith(answer)
    }


def _refuse(valid: str, hint: Callable[[], str] | None, typed: str) -> NoReturn:
    asks_for_hint = typed in ("hin", "hint", "?")
    raise BadAnswer(hint() if hint and asks_for_hint else f"Please answer {valid}.")


def _ask(question: str, choices: Mapping[str, T], otherwise: Callable[[str], T]) -> T:
    """`otherwise` reads an answer that is none of the choices, or raises BadAnswer."""
    prompt = f"{question} "
    while True:
        typed = input(prompt).strip().lstrip("\ufeff").lower()
        if typed in ("q", "quit"):
            raise EOFError  # Every game already stops cleanly where its input ends.
        for word, choice in choices.items():
            if typed and word.startswith(typed):
                return choice
        try:
            return otherwise(typed)
        except BadAnswer as reply:
            aside(str(reply))
        if not sys.stdin.isatty():
            prompt = ""


def aside(text: str) -> None:
    sys.stdout.flush()
    print(wrapped(text, sys.stderr), file=sys.stderr)


def wrapped(text: str, stream: TextIO | None) -> str:
    """Lines break between words on a terminal, and stay whole in a file or a pipe."""
    if stream is None or not stream.isatty():
        return text
    width = shutil.get_terminal_size().columns
    # A link or a flag that is cut in two cannot be copied.
    wrapper = textwrap.TextWrapper(width, break_long_words=False, break_on_hyphens=False)
    return "\n".join(map(wrapper.fill, text.split("\n")))
