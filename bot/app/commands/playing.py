"""The games, and chips."""

from functools import partial

from bot.app.handlers import Command, Handler
from bot.engine import Aces, Move
from bot.engine.rules import DEALER_GAMES
from bot.model.options import Option, User
from bot.model.rounds import MATCH_LENGTHS
from bot.model.standings import Ranking
from bot.service.chips import bank, daily, standings
from bot.service.coach import stats
from bot.service.formats import duel, solo, table
from bot.service.play import turns
from bot.text.messages.standings import (
    leaderboard_message,
    stats_message,
)
from bot.text.messages.wallets import balance_message, daily_message


def _bet(description: str) -> Option:
    return Option("bet", description, str, is_bet=True)


def _move(move: Move, description: str) -> Command:
    return Command(move.value, description, Handler(partial(turns.by_command, move=move)))


COMMANDS = (
    Command(
        "blackjack",
        "Play casino blackjack with card pictures, for free or for play chips",
        Handler(solo.blackjack),
        (_bet("Your bet: 50, 2k, half or all. Leave it out for a free round"),),
    ),
    Command(
        "deal",
        "Play a round of blackjack in text, or see your open round again",
        Handler(solo.deal),
        (
            Option(
                "scope",
                "Play on your own, or let anyone in the channel make the moves",
                tuple(solo.Scope),
            ),
            Option(
                "rules",
                "Classic (the dealer shows both cards) or casino (real blackjack)",
                DEALER_GAMES,
                parameter="game",
            ),
            Option(
                "aces", "Classic: an ace counts one, or the best of 1 and 11", (Aces.ONE, Aces.BEST)
            ),
            _bet("Your bet: 50, 2k, half or all. A round with a bet uses casino rules"),
        ),
    ),
    Command(
        "duel",
        "Challenge a member, or this bot, to a game of 21",
        Handler(duel.challenge),
        (
            Option(
                "opponent",
                "Who to challenge. Leave it out and anyone can accept",
                User,
                may_be_this_bot=True,
            ),
            Option(
                "aces", "An ace counts eleven, or the best of 1 and 11", (Aces.ELEVEN, Aces.BEST)
            ),
            _bet("The chips that each of you bets. The winner takes both bets"),
            Option(
                "hands", "Play a match of this many hands, taking turns to go first", MATCH_LENGTHS
            ),
        ),
    ),
    Command(
        "table",
        "Open or join this channel's blackjack table, for up to seven players",
        Handler(table.sit),
        (_bet("Your bet for the next round: 50, 2k, half or all"),),
    ),
    Command(
        "insurance",
        "Casino: make a side bet that the dealer has blackjack. It pays 2:1",
        Handler(turns.answer_insurance),
        (Option("take", "True to insure, False to decline", bool, required=True),),
    ),
    _move(Move.HIT, "Take another card"),
    _move(Move.STAND, "Keep your hand and end your turn"),
    _move(Move.DOUBLE, "Casino: double your bet and take one last card"),
    _move(Move.SPLIT, "Casino: play a pair as two hands, with a second bet"),
    _move(Move.SURRENDER, "Casino: give up the hand and get half your bet back"),
    Command(
        "balance",
        "Show how many play chips a member has",
        Handler(bank.balance, balance_message),
        (Option("member", "Whose balance; yours if left out", User, parameter="user"),),
    ),
    Command("daily", "Collect today's free play chips", Handler(daily.collect, daily_message)),
    Command(
        "stats",
        "Show your results, accuracy and habits in private, or another member's results",
        Handler(stats.stats, stats_message, private_about_oneself=True),
        (Option("member", "Whose statistics; yours if left out", User, parameter="user"),),
    ),
    Command(
        "leaderboard",
        "Show this server's top ten, and your own rank",
        Handler(standings.leaderboard, leaderboard_message),
        (
            Option(
                "by",
                "Chips, wins, this week's winnings against the dealer, or the season's race",
                tuple(Ranking),
            ),
            Option("season", "The number of a past season", int),
            Option("page", "The page to show; the first if left out", int),
        ),
        server_only=True,
    ),
)
