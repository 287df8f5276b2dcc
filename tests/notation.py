"""Rounds written as cards and moves, and random ones for property tests."""

from hypothesis import strategies as st

from bot.engine import Aces, Move, Payout, Rules, open_shoe, parse_cards, replay, start

SEED = bytes(range(32))


def play(rules, cards, moves="", bets=(0,)):
    """Every state of a round whose first cards are given in deal order."""
    shoe = open_shoe(SEED, 1, rules.decks, parse_cards(cards, rules.decks))
    return replay(start(rules, shoe, bets), map(Move, moves.split()))


def casino_cards(player, dealer, then=""):
    """The deal order for one seat, from the player's pair and the dealer's (up card first)."""
    (first, second), (up, hole) = player.split(), dealer.split()
    return f"{first} {up} {second} {hole} {then}"


casino_rules = st.builds(
    Rules.casino,
    st.integers(1, 8),
    hit_soft_17=st.booleans(),
    blackjack_pays=st.sampled_from(Payout),
    double_after_split=st.booleans(),
    surrender=st.booleans(),
)
_bets = st.integers(0, 10_000)
casino_setups = st.tuples(casino_rules, st.lists(_bets, min_size=1, max_size=7).map(tuple))
setups = st.one_of(
    st.tuples(st.builds(Rules.classic, st.sampled_from([Aces.ONE, Aces.BEST])), st.just((0,))),
    st.tuples(
        st.builds(Rules.duel, st.sampled_from([Aces.ELEVEN, Aces.BEST])),
        _bets.map(lambda bet: (bet, bet)),
    ),
    casino_setups,
)


@st.composite
def rounds(draw, setups=setups):
    """A whole round of random legal moves, as its states and its moves."""
    rules, bets = draw(setups)
    seed = draw(st.binary(min_size=32, max_size=32))
    states, moves = [start(rules, open_shoe(seed, 1, rules.decks), bets)], []
    while not states[-1].over:
        assert len(moves) < 400, "the round does not end"
        moves.append(draw(st.sampled_from(states[-1].legal_moves)))
        states.append(states[-1].play(moves[-1]))
    return states, moves
