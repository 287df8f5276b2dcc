import io
import json
import os
import pty
import re
import signal
import subprocess
import sys

import pytest

from bot.cli import main
from bot.engine import open_shoe, parse_cards
from tests.engine.charts import chart_for
from tests.standin.process import environment
from tests.transcripts import TRANSCRIPTS


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    def run(*arguments, typed=""):
        monkeypatch.chdir(tmp_path)
        monkeypatch.setattr(os, "environ", environment())
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        return main(arguments), *capsys.readouterr()

    return run


@pytest.mark.parametrize("transcript", TRANSCRIPTS, ids=str)
@pytest.mark.parametrize(
    "spell", [str, lambda answer: f"  {answer[0].upper()} \r"], ids=["full", "loose"]
)
def test_standard_output_is_the_transcript(run, transcript, spell):
    typed = "".join(f"{spell(answer)}\n" for answer in transcript.answers)
    options = ("--aces", transcript.aces, "--deck", transcript.deck)
    assert run(transcript.command, *options, typed=typed) == (0, transcript.text, "")


def test_a_wrong_answer_is_told_what_is_valid_and_asked_again(run):
    transcript = TRANSCRIPTS[0]
    _, out, err = run("play", "--deck", transcript.deck, typed="hold\n\ny\nh\ns\n")
    assert (out, err) == (transcript.text, "Please answer hit or stand.\n" * 3)


def test_a_casino_round_with_every_kind_of_answer(run):
    deck = "8S AC 8D 6H 3C KD 9H"
    _, out, _ = run(
        "play", "--rules", "casino", "--bet", "100", "--deck", deck, typed="n\nsp\nd\ns\n"
    )
    assert [line for line in out.splitlines() if "? " in line and "??" not in line] == [
        "Insurance       ? n",
        "Your move       ? split",
        "Hand 1 moves    ? double",
        "Hand 2 moves    ? stand",
    ]
    assert out.endswith("Chips           : +300                (1300)\n")


def test_without_a_token_it_says_how_to_get_one_and_deals(run):
    status, out, err = run()
    assert (status, len(err.strip().splitlines())) == (0, 6)
    assert "discord.com/developers" in err
    assert out.startswith("Dealer has cards: ")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("play|--deck|KD 1S", "1S is not a card"),
        ("duel|--deck|KD kd", "KD is repeated"),
        ("play|--rules|classic|--bet|10", "classic rounds have no bets"),
        ("play|--rules|casino|--bet|0", "from 1 to 1,000"),
        ("play|--bet|2k", "from 1 to 1,000"),
        ("play|--bet|1.000", "thousands or decimals"),
        ("play|--rules|casino|--aces|one", "leave out --aces"),
        ("serve", "DISCORD_TOKEN is not set"),
        ("odds|--hand|10H 6S|--dealer|KD", "shows two cards"),
        ("odds|--hand|10H 6S|--dealer|KD 2C|--rules|casino", "shows one card"),
        ("odds|--hand|10H 6S|--dealer|10H 2C", "10H is repeated"),
        ("odds|--hand|10H 6S KS|--dealer|KD 2C", "totals 26"),
        ("odds|--hand|10H|--dealer|KD 2C", "at least two cards"),
        ("odds|--hand|10H 6S|--dealer|KD 2C|--decks|6", "--decks is a casino rule"),
        ("verify|--seed|abc|--salt|1", "64 hex digits"),
    ],
)
def test_bad_input_is_one_line_that_names_the_cause(run, arguments, cause):
    status, out, err = run(*arguments.split("|"))
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_odds_as_a_table_and_as_json(run):
    position = ("odds", "--hand", "10H 6S", "--dealer", "KD", "--rules", "casino", "--decks", "6")
    assert "Hit           -0.534676\n" in run(*position)[1]
    expected = {"hit": -0.534676, "stand": -0.540954, "double": -1.069351}
    assert json.loads(run(*position, "--json", "--no-surrender")[1]) == pytest.approx(
        expected, abs=5e-7
    )
    classic = run("odds", "--hand", "10H 9S", "--dealer", "KD QD", "--json")[1]
    assert json.loads(classic)["stand"] == -1


@pytest.mark.parametrize("flag", ["--hash", "--commitment"])
def test_verify_fails_on_a_seed_that_was_not_committed(run, flag):
    status, out, _ = run("verify", "--seed", "00" * 32, "--salt", "1", flag, "ab" * 32)
    assert (status, "DOES NOT match" in out) == (1, True)


def test_a_closed_input_is_an_empty_one(monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", None)
    assert (main(["play"]), "Hit or stand" in capsys.readouterr().out) == (0, True)


def test_playing_loads_neither_discord_nor_numpy():
    script = (
        "import sys, bot.cli; bot.cli.main(['play']); print({'discord', 'numpy'} & {*sys.modules})"
    )
    done = subprocess.run(
        [sys.executable, "-c", script], input="", capture_output=True, text=True, env=environment()
    )
    assert (done.stdout.splitlines()[-1], done.stderr) == ("set()", "")


def test_a_real_terminal_plays_on_and_leaves_quietly_on_ctrl_c():
    keyboard, terminal = pty.openpty()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), terminal)

    def read_until(ending):
        screen = ""
        while not screen.endswith(ending):
            screen += os.read(keyboard, 4096).decode()
        return screen

    game = subprocess.Popen([sys.executable, "-m", "bot", "play"], env=environment(), **streams)
    os.close(terminal)
    try:
        assert "aces count 1" in read_until("Hit or stand    ? ")
        os.write(keyboard, b"s\n")
        read_until("Play again (y/n)? ")
        os.write(keyboard, b"y\n")
        assert "Dealer has cards" in read_until("Hit or stand    ? ")
        game.send_signal(signal.SIGINT)
        os.write(keyboard, b"\n")  # In case the signal came just before the game began to read.
        assert game.wait(timeout=30) == 130
    finally:
        game.kill()
        os.close(keyboard)


def test_a_match_swaps_the_seats_and_keeps_the_score(monkeypatch, capsys):
    def player_1_wins(seed, salt, decks, stacked):
        return open_shoe(seed, salt, decks, parse_cards("KC QC 9H 9D"))

    monkeypatch.setattr("bot.cli.terminal.open_shoe", player_1_wins)
    monkeypatch.setattr(sys, "stdin", io.StringIO("n\n" * 4))
    assert main(["duel", "--hands", "2"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert [line for line in lines if line.startswith(("Hand", "Score"))] == [
        "Hand 1 of 2: A is Player 1",
        "Score: A 1, B 0",
        "Hand 2 of 2: B is Player 1",
        "Score: A 1, B 1",
    ]
    assert lines[-1] == "The match is tied"


@pytest.mark.parametrize("bet", ["50", "5%", "\uff15\uff10"])
def test_a_bet_implies_casino_rules(run, bet):
    _, out, _ = run("play", "--bet", bet, "--deck", "10S 10C 10H 9D", typed="s\n")
    assert out.endswith("(1050)\n")


@pytest.mark.parametrize("word", ["q", " QUIT "])
@pytest.mark.parametrize(
    "command",
    [
        "play|--deck|2S 3S 4S 5S",
        "play|--bet|5|--deck|2S 3S 4S 5S",
        "duel|--deck|2S 3S 4S 5S",
        "duel|--hands|2|--deck|2S 3S 4S 5S",
        "practice",
    ],
)
def test_q_ends_any_game(run, command, word, monkeypatch):
    monkeypatch.setattr("bot.engine.odds.chart_for", chart_for)
    status, _, err = run(*command.split("|"), typed=f"{word}\nunread\n")
    assert (status, err, sys.stdin.read()) == (0, "", "unread\n")


class Keyboard(io.StringIO):
    def isatty(self):
        return True


def test_the_bet_can_be_changed_between_rounds(monkeypatch, capsys):
    def dealer_wins(seed, salt, decks, stacked):
        return open_shoe(seed, salt, decks, parse_cards("10S 10C 9H 10D"))

    monkeypatch.setattr("bot.cli.terminal.open_shoe", dealer_wins)
    answers = "s y s 2k 1.5 500 s y half s all s"
    monkeypatch.setattr(sys, "stdin", Keyboard(answers.replace(" ", "\n")))
    assert main(["play", "--bet", "50"]) == 0
    out, err = capsys.readouterr()
    assert re.findall(r"Chips +: .*\((\d+)\)", out) == ["950", "900", "400", "200", "0"]
    for reply in ("from 1 to 900", "whole number", "not enough to bet 500", "out of chips"):
        assert reply in err


def test_help_and_hints_wrap_to_the_terminal(monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    monkeypatch.setattr(sys, "stdin", Keyboard("hint\nq\n"))
    monkeypatch.setattr(sys, "stderr", screen := Keyboard())
    assert main(["play", "--bet", "50", "--deck", "10S 10C 6H 9D"]) == 0
    assert 30 < max(map(len, screen.getvalue().splitlines())) <= 40
