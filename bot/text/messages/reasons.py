"""Naming a position, and why a move is best where the chart has no rule."""

from bot.engine import GameName, Move
from bot.engine.advice import NEGLIGIBLE, Advice, Chances
from bot.engine.cards import ACE
from bot.engine.casino import DEALER_STANDS_ON
from bot.engine.chart import Section, value_name
from bot.engine.game import Position, total_of
from bot.model.coaching import Situation
from bot.text.reader import Reader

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


def reason(reader: Reader, position: Position, advice: Advice) -> str:
    """For a classic round, a duel or insurance."""
    if position.rules.game is GameName.DUEL:
        return _in_a_duel(reader, position, advice)
    if position.asks_insurance:
        return _on_insurance(reader, advice)
    chances = advice.chances
    assert chances is not None
    total = total_of(position.hand, position.rules.aces)
    if total < DEALER_STANDS_ON and advice.bust > NEGLIGIBLE:
        risk = _whose_risk(reader, total, advice, chances)
        if advice.margin < _CLOSE_CALL:
            return " ".join([risk, reader.say("It is a close call.")])
        return risk
    return (_why_hit if advice.best is Move.HIT else _why_stand)(reader, advice, chances)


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
