"""Naming a position, and saying why its best move is best."""

from collections.abc import Iterator

from bot.engine import GameName, Move
from bot.engine.advice import NEGLIGIBLE, Advice, Chances
from bot.engine.cards import ACE
from bot.engine.casino import DEALER_STANDS_ON
from bot.engine.chart import Section, value_name
from bot.engine.game import Position, total_of
from bot.model.coaching import Situation
from bot.text.reader import Reader

_AS_ONE_HAND = (Move.HIT, Move.STAND, Move.DOUBLE)
_CLOSE_CALL = 0.01  # of a bet


def situation_name(reader: Reader, situation: Situation, *, in_prose: bool = False) -> str:
    game, section, row, against = situation
    hand = str(row)
    if section is Section.PAIR:
        hand = f"{value_name(row)},{value_name(row)}"
    elif section is Section.SOFT and in_prose:
        hand = reader.say("soft {total}", total=row)
    elif section is Section.SOFT:
        hand = reader.say("Soft {total}", total=row)
    if not against:
        return reader.say("{hand}, playing first", hand=hand)
    if game is GameName.CASINO and against == ACE:
        return reader.say("{hand} against an ace", hand=hand)
    if game is not GameName.CASINO or not in_prose:
        return reader.say("{hand} against {total}", hand=hand, total=against)
    if against == 8:
        return reader.say("{hand} against an 8", hand=hand)
    return reader.say("{hand} against a {card}", hand=hand, card=against)


def share_of_the_bet(reader: Reader, share: float) -> str:
    """A small share keeps enough digits not to read as nothing."""
    return reader.percent(share) if share >= 0.001 else reader.percent(max(share, 0.0001), 2)


def signed_percent(reader: Reader, share: float, decimals: int = 1) -> str:
    return ("+" if round(100 * share, decimals) > 0 else "") + reader.percent(share, decimals)


def reason(
    reader: Reader, position: Position, advice: Advice, instead_of: Move | None = None
) -> str:
    """`instead_of` is the move that the player has made."""
    if position.rules.game is GameName.DUEL:
        return _in_a_duel(reader, position, advice)
    if position.asks_insurance:
        return _on_insurance(reader, advice)
    chances = advice.chances
    assert chances is not None
    total = total_of(position.hand, position.rules.aces)
    if total < DEALER_STANDS_ON and advice.bust > NEGLIGIBLE:
        return " ".join(_on_hard_12_to_16(reader, total, advice, chances, instead_of))
    if instead_of is Move.SURRENDER and advice.best is not Move.SURRENDER:
        return _why_not_surrender(reader, advice)
    if Move.SPLIT in (advice.best, instead_of) and advice.best is not Move.SURRENDER:
        dealer = reader.say(
            "The dealer busts {dealer} of the time from here.",
            dealer=reader.percent(chances.dealer_busts),
        )
        return f"{dealer} {_on_splitting(reader, advice)}"
    if advice.best is Move.DOUBLE:
        return reader.say(
            "With one more card you win {wins} of the time and lose {losses}, so it pays to "
            "raise the bet.",
            **_one_card(reader, chances),
        )
    if advice.best is Move.SURRENDER:
        return reader.say(
            "Standing wins {wins} of the time and a hit busts {bust}, so playing on costs more "
            "than half the bet.",
            wins=reader.percent(chances.stand_wins),
            bust=reader.percent(advice.bust),
        )
    if advice.best is Move.HIT and instead_of is Move.DOUBLE:
        return _why_not_double(reader, chances)
    return (_why_hit if advice.best is Move.HIT else _why_stand)(reader, advice, chances)


def _on_hard_12_to_16(
    reader: Reader, total: int, advice: Advice, chances: Chances, instead_of: Move | None
) -> Iterator[str]:
    """Such a hand is too low to beat a dealer who stands, and high enough to bust."""
    best = advice.best
    if best is Move.SPLIT:
        yield reader.say(
            "As one hand this is {total}. Standing on it wins only if the dealer busts, which "
            "happens {dealer} of the time from here, and a hit busts you {bust} of the time.",
            total=total,
            dealer=reader.percent(chances.dealer_busts),
            bust=reader.percent(advice.bust),
        )
    else:
        yield _whose_risk(reader, total, advice, chances)
    if Move.SPLIT in (best, instead_of) and best is not Move.SURRENDER:
        yield _on_splitting(reader, advice)
    if instead_of is Move.SURRENDER and best is not Move.SURRENDER:
        yield _why_not_surrender(reader, advice)
    elif instead_of is Move.DOUBLE and best is not Move.DOUBLE:
        yield _why_not_double(reader, chances)
    elif instead_of is not Move.SPLIT and _is_close(advice, instead_of):
        yield reader.say("It is a close call.")


def _is_close(advice: Advice, instead_of: Move | None) -> bool:
    """After a mistake, what counts is the move that was made, and not the second best."""
    if instead_of is not None and instead_of is not advice.best:
        return advice.cost_of(instead_of) < _CLOSE_CALL
    return advice.margin < _CLOSE_CALL


def _whose_risk(reader: Reader, total: int, advice: Advice, chances: Chances) -> str:
    dealer, bust = reader.percent(chances.dealer_busts), reader.percent(advice.bust)
    if chances.dealer_busts < NEGLIGIBLE:
        return reader.say(
            "The dealer cannot bust from here, so standing on {total} always loses. A hit busts "
            "you {bust} of the time, but it is your only chance.",
            total=total,
            bust=bust,
        )
    if advice.best is Move.STAND:
        return reader.say(
            "A hit busts you {bust} of the time, and then you lose even if the dealer would have "
            "busted too. The dealer must draw to {goal} and busts {dealer} of the time from here, "
            "so let the dealer take the risk.",
            goal=chances.dealer_stands_on,
            bust=bust,
            dealer=dealer,
        )
    if advice.best is Move.SURRENDER:
        return reader.say(
            "Standing on {total} wins only if the dealer busts, which happens just {dealer} of "
            "the time from here, and a hit busts you {bust} of the time. Playing on loses more "
            "than half your bet on average, so surrender and keep half.",
            total=total,
            dealer=dealer,
            bust=bust,
        )
    return reader.say(
        "Standing on {total} wins only if the dealer busts, which happens {dealer} of the time "
        "from here. A hit busts you {bust} of the time, but {made} of the time it takes you to "
        "{goal} or more without busting, so it is worth the risk.",
        goal=chances.dealer_stands_on,
        total=total,
        dealer=dealer,
        bust=bust,
        made=reader.percent(chances.one_card_makes_it),
    )


def _why_not_surrender(reader: Reader, advice: Advice) -> str:
    value = advice.values[advice.best]
    if value >= 0:
        return reader.say(
            "Surrendering always loses half your bet, while playing on wins {share} of it on "
            "average.",
            share=share_of_the_bet(reader, value),
        )
    return reader.say(
        "Surrendering always loses half your bet, while playing on loses only {share} of it on "
        "average.",
        share=share_of_the_bet(reader, -value),
    )


def _on_splitting(reader: Reader, advice: Advice) -> str:
    whole = max(value for move, value in advice.values.items() if move in _AS_ONE_HAND)
    return reader.say(
        "Your average result is {split} of your bet if you split, and {whole} if you do not.",
        split=signed_percent(reader, advice.values[Move.SPLIT]),
        whole=signed_percent(reader, whole),
    )


def _one_card(reader: Reader, chances: Chances) -> dict[str, str]:
    wins, losses = chances.one_card_wins, chances.one_card_loses
    return {"wins": reader.percent(wins), "losses": reader.percent(losses)}


def _why_not_double(reader: Reader, chances: Chances) -> str:
    if chances.one_card_wins > chances.one_card_loses:
        return reader.say(
            "A double wins {wins} of the time and loses {losses}, but it gets only one card, and "
            "here it is better to be able to hit again.",
            **_one_card(reader, chances),
        )
    return reader.say(
        "A double wins only {wins} of the time and loses {losses}, so a higher bet loses more.",
        **_one_card(reader, chances),
    )


def _why_hit(reader: Reader, advice: Advice, chances: Chances) -> str:
    bust, losses = reader.percent(advice.bust), reader.percent(chances.stand_loses)
    if advice.bust < NEGLIGIBLE:
        return reader.say(
            "No card can bust you, and standing would lose {losses} of the time.", losses=losses
        )
    return reader.say(
        "Standing would lose {losses} of the time, so a hit is worth its {bust} risk of a bust.",
        losses=losses,
        bust=bust,
    )


def _why_stand(reader: Reader, advice: Advice, chances: Chances) -> str:
    wins, losses = reader.percent(chances.stand_wins), reader.percent(chances.stand_loses)
    if advice.bust < NEGLIGIBLE:
        return reader.say(
            "Standing wins {wins} of the time and loses {losses}, and on average another card "
            "would not improve on that.",
            wins=wins,
            losses=losses,
        )
    return reader.say(
        "Standing wins {wins} of the time and loses {losses}, while a hit would bust you {bust} "
        "of the time.",
        wins=wins,
        losses=losses,
        bust=reader.percent(advice.bust),
    )


def _on_insurance(reader: Reader, advice: Advice) -> str:
    blackjack = (2 * advice.values[Move.INSURE] + 1) / 3  # It costs half a bet, and pays 2:1.
    return reader.say(
        "The dealer has blackjack {chance} of the time, and insurance is worth taking only "
        "if that is more than one in three.",
        chance=reader.percent(blackjack),
    )


def _in_a_duel(reader: Reader, position: Position, advice: Advice) -> str:
    bust, standing = reader.percent(advice.bust), advice.values[Move.STAND]
    if position.against and standing > 0:
        return reader.say("Standing wins for certain.")
    if position.against and standing < 0:
        return reader.say(
            "Standing loses for certain, and a hit busts {bust} of the time.", bust=bust
        )
    if position.against:
        return reader.say(
            "Standing ties for certain, and a hit busts {bust} of the time.", bust=bust
        )
    if advice.best is Move.HIT:
        return reader.say(
            "Player 2 would beat this total too often, and a hit busts {bust} of the time.",
            bust=bust,
        )
    if advice.bust < NEGLIGIBLE:
        return reader.say("No card can bust you, but on average another would weaken the hand.")
    return reader.say(
        "A hit busts {bust} of the time, so it is better to leave the risk to Player 2.", bust=bust
    )
