"""Naming a position, and saying in one sentence why its best move is best."""

from bot.engine import GameName, Move
from bot.engine.advice import NEGLIGIBLE, Advice, Chances
from bot.engine.cards import ACE
from bot.engine.chart import Section, value_name
from bot.engine.game import Position
from bot.model.coaching import Situation
from bot.text.reader import Reader

_AS_ONE_HAND = (Move.HIT, Move.STAND, Move.DOUBLE)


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
    if instead_of is Move.SURRENDER and advice.best is not Move.SURRENDER:
        return reader.say(
            "For every 100 bet, playing on is worth {amount} on average, and surrendering -50.",
            amount=reader.signed(100 * advice.values[advice.best], 1),
        )
    if Move.SPLIT in (advice.best, instead_of) and advice.best is not Move.SURRENDER:
        whole = max(value for move, value in advice.values.items() if move in _AS_ONE_HAND)
        return reader.say(
            "The dealer busts {dealer} of the time from here, which makes this pair worth {split} "
            "as two hands and {whole} as one, for every 100 bet.",
            dealer=reader.percent(chances.dealer_busts),
            split=reader.signed(100 * advice.values[Move.SPLIT], 1),
            whole=reader.signed(100 * whole, 1),
        )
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


def _one_card(reader: Reader, chances: Chances) -> dict[str, str]:
    wins, losses = chances.one_card_wins, chances.one_card_loses
    return {"wins": reader.percent(wins), "losses": reader.percent(losses)}


def _why_not_double(reader: Reader, chances: Chances) -> str:
    if chances.one_card_wins > chances.one_card_loses:
        return reader.say(
            "A double wins {wins} of the time and loses {losses}, but it gets only one card, and "
            "here the freedom to hit again is worth more.",
            **_one_card(reader, chances),
        )
    return reader.say(
        "A double wins only {wins} of the time and loses {losses}, so a higher bet loses more.",
        **_one_card(reader, chances),
    )


def _rests_on_the_dealers_bust(chances: Chances) -> bool:
    return chances.dealer_busts > 0 and abs(chances.stand_wins - chances.dealer_busts) < NEGLIGIBLE


def _why_hit(reader: Reader, advice: Advice, chances: Chances) -> str:
    bust, losses = reader.percent(advice.bust), reader.percent(chances.stand_loses)
    if advice.bust < NEGLIGIBLE:
        return reader.say(
            "No card can bust you, and standing would lose {losses} of the time.", losses=losses
        )
    if _rests_on_the_dealers_bust(chances):
        return reader.say(
            "Standing wins only if the dealer busts, which is {dealer} of the time from here, so "
            "a hit is worth its {bust} risk of a bust.",
            dealer=reader.percent(chances.dealer_busts),
            bust=bust,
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
    if _rests_on_the_dealers_bust(chances):
        return reader.say(
            "The dealer busts {dealer} of the time from here, while a hit would bust you first "
            "{bust} of the time.",
            dealer=reader.percent(chances.dealer_busts),
            bust=reader.percent(advice.bust),
        )
    return reader.say(
        "Standing wins {wins} of the time and loses {losses}, while a hit would bust you {bust} "
        "of the time.",
        wins=wins,
        losses=losses,
        bust=reader.percent(advice.bust),
    )


def _on_insurance(reader: Reader, advice: Advice) -> str:
    blackjack = (2 * advice.values[Move.INSURE] + 1) / 3  # Half a bet is staked, at 2:1.
    return reader.say(
        "The dealer has blackjack {chance} of the time, and insurance breaks even at one in three.",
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
            "Standing draws for certain, and a hit busts {bust} of the time.", bust=bust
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
