"""The odds by plain memoised recursion over the undealt cards, sharing no code with the real ones.

It is the check on their values and the baseline for their speed. The shoe must not run dry, and a
split is valued as twice one hand, with no resplits.
"""

from collections.abc import Iterator
from functools import cache

from bot.engine import Aces, GameName, Move
from bot.engine.game import Position

Shoe = tuple[int, ...]  # how many are left of each value, from the ace up
Hand = tuple[int, bool]  # the points, and whether an ace among them may yet count 11
Draws = Iterator[tuple[float, int, Shoe]]  # a chance, a card, and the shoe without that card

NO_CARDS: Hand = (0, False)


def brute_force(position: Position) -> tuple[dict[Move, float], float]:
    """Each move's value, and the chance that one more card busts the hand."""
    shoe = unseen(position)
    if Move.INSURE in position.moves:
        insure = sum(chance * (1 if card == 10 else -0.5) for chance, card, _ in draws(shoe))
        return {Move.INSURE: insure, Move.NO_INSURANCE: 0.0}, 0.0
    games = {GameName.CLASSIC: Classic, GameName.DUEL: Duel, GameName.CASINO: Casino}
    game = games[position.rules.game](position)
    hand = game.hand_of(position.hand)
    bust = sum(p for p, card, _ in game.own_draws(shoe) if total(game.add(hand, card)) > 21)
    return {move: getattr(game, move.value)(shoe, hand) for move in position.moves}, bust


def dealer_bust_chance(position: Position) -> float:
    """In a classic or casino round, if the hand stands now."""
    return chance_to_beat_dealer(position, own=1)  # So low a total beats only a bust.


def chance_to_beat_dealer(position: Position, own: int) -> float:
    game = Casino(position) if position.rules.game is GameName.CASINO else Classic(position)
    # Half a point less turns each draw into a loss, which leaves only two results.
    return (game.stand(unseen(position), (own - 0.5, False)) + 1) / 2


def unseen(position: Position) -> Shoe:
    seen = position.hand + position.against + position.others
    per_deck = [4] * 9 + [16]
    return tuple(
        copies * position.rules.decks - seen.count(card) for card, copies in enumerate(per_deck, 1)
    )


def draws(shoe: Shoe) -> Draws:
    size = sum(shoe)
    for index, count in enumerate(shoe):
        if count:
            yield count / size, index + 1, (*shoe[:index], count - 1, *shoe[index + 1 :])


def total(hand: Hand) -> int:
    points, ace = hand
    return points + 10 if ace and points <= 11 else points


def showdown(own: int, rival: int) -> int:
    own, rival = (0 if own > 21 else own), (0 if rival > 21 else rival)
    return (own > rival) - (own < rival)


class Game:
    stops_at = 21

    def __init__(self, position: Position) -> None:
        self.rules = position.rules
        self.aces_are_eleven = self.rules.aces is Aces.ELEVEN
        self.aces_are_best = self.rules.aces is Aces.BEST
        self.position = position
        self.against = self.hand_of(position.against)
        # Wrapped here, so that every position starts with nothing remembered.
        self.best = cache(self.best)
        self.rival = cache(self.rival)

    def add(self, hand: Hand, card: int) -> Hand:
        points, ace = hand
        points += 11 if card == 1 and self.aces_are_eleven else card
        return points, points <= 11 and (ace or (card == 1 and self.aces_are_best))

    def hand_of(self, cards: tuple[int, ...]) -> Hand:
        hand = NO_CARDS
        for card in cards:
            hand = self.add(hand, card)
        return hand

    def own_draws(self, shoe: Shoe) -> Draws:
        return draws(shoe)

    def hit(self, shoe: Shoe, hand: Hand) -> float:
        return sum(
            p * self.best(rest, self.add(hand, card)) for p, card, rest in self.own_draws(shoe)
        )

    def best(self, shoe: Shoe, hand: Hand) -> float:
        if total(hand) >= self.stops_at:
            return self.stand(shoe, hand)
        return max(self.stand(shoe, hand), self.hit(shoe, hand))

    def rival(self, shoe: Shoe, hand: Hand, own: int) -> float:
        """The player's value, standing on `own`, when the rival draws a card to `hand`."""
        value = 0.0
        for chance, card, rest in draws(shoe):
            value += chance * self.rival_holds(rest, self.add(hand, card), own)
        return value

    def rival_holds(self, shoe: Shoe, hand: Hand, own: int) -> float:
        raise NotImplementedError

    def stand(self, shoe: Shoe, hand: Hand) -> float:
        raise NotImplementedError


class Classic(Game):
    def stand(self, shoe: Shoe, hand: Hand) -> float:
        own = total(hand)
        if own >= 21:
            return 1 if own == 21 else -1
        return self.rival_holds(shoe, self.against, own)

    def rival_holds(self, shoe: Shoe, hand: Hand, own: int) -> float:
        return self.rival(shoe, hand, own) if total(hand) < 18 else showdown(own, total(hand))


class Duel(Game):
    stops_at = 22

    def stand(self, shoe: Shoe, hand: Hand) -> float:
        own = total(hand)
        if self.position.against:
            return showdown(own, total(self.against))
        return sum(
            p * self.rival(rest, self.add(NO_CARDS, card), own) for p, card, rest in draws(shoe)
        )

    def rival_holds(self, shoe: Shoe, hand: Hand, own: int) -> float:
        standing = showdown(own, total(hand))
        if standing == -1 or total(hand) > 21:
            return standing
        return min(standing, self.rival(shoe, hand, own))


class Casino(Game):
    def holes(self, shoe: Shoe) -> Draws:
        possible = [draw for draw in draws(shoe) if total(self.add(self.against, draw[1])) != 21]
        no_blackjack = sum(chance for chance, _, _ in possible)
        return ((chance / no_blackjack, card, rest) for chance, card, rest in possible)

    def own_draws(self, shoe: Shoe) -> Draws:
        holes = list(self.holes(shoe))
        size = sum(shoe) - 1
        for _, card, rest in draws(shoe):
            chance = sum(p * without_hole[card - 1] / size for p, _, without_hole in holes)
            if chance:
                yield chance, card, rest

    def stand(self, shoe: Shoe, hand: Hand) -> float:
        own = total(hand)
        if own > 21:
            return -1
        return sum(
            p * self.rival_holds(rest, self.add(self.against, card), own)
            for p, card, rest in self.holes(shoe)
        )

    def rival_holds(self, shoe: Shoe, hand: Hand, own: int) -> float:
        dealer = total(hand)
        if dealer < 17 or (hand == (7, True) and self.rules.hit_soft_17):
            return self.rival(shoe, hand, own)
        return showdown(own, dealer)

    def double(self, shoe: Shoe, hand: Hand) -> float:
        return 2 * sum(
            p * self.stand(rest, self.add(hand, card)) for p, card, rest in self.own_draws(shoe)
        )

    def surrender(self, shoe: Shoe, hand: Hand) -> float:
        return -0.5

    def split(self, shoe: Shoe, hand: Hand) -> float:
        first = self.position.hand[0]
        value = 0.0
        for chance, card, rest in self.own_draws(shoe):
            new = self.hand_of((first, card))
            played = self.stand(rest, new) if first == 1 else self.best(rest, new)
            if first != 1 and total(new) < 21 and self.rules.double_after_split:
                played = max(played, self.double(rest, new))
            value += chance * played
        return 2 * value
