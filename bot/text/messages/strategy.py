"""The chart's rule in a player's words, and why its move beats another."""

from collections.abc import Collection, Iterator
from itertools import groupby

from bot.engine import Move
from bot.engine.advice import NEGLIGIBLE, Advice
from bot.engine.basic_strategy import HIGHEST_HARD, LOWEST_HARD, Rule, rule_for
from bot.engine.cards import ACE
from bot.engine.chart import UP_CARDS, Section, value_name
from bot.engine.game import Position
from bot.model.coaching import Hint
from bot.model.languages import translatable
from bot.text.messages.reasons import reason, share_of_the_bet, signed_percent
from bot.text.reader import Reader
from bot.text.words import MOVE_NAMES

_RULES = {
    Move.HIT: translatable("Hit {situation}."),
    Move.STAND: translatable("Stand on {situation}."),
    Move.DOUBLE: translatable("Double {situation}."),
    Move.SPLIT: translatable("Split {situation}."),
    Move.SURRENDER: translatable("Surrender {situation}."),
}
_INSTEAD = {
    Move.HIT: translatable("If you cannot, hit."),
    Move.STAND: translatable("If you cannot, stand."),
    Move.SPLIT: translatable("If you cannot, split."),
}
_LONGEST_LIST = 3  # of up cards in a row, before they are named by their ends


def rule_line(reader: Reader, position: Position, allowed: Collection[Move]) -> str | None:
    if position.asks_insurance:
        return reader.say("Never take insurance.")
    rule = rule_for(position, allowed)
    return rule_in_words(reader, rule) if rule else None


def rule_in_words(reader: Reader, rule: Rule) -> str:
    words = reader.say(_RULES[rule.move], situation=_situation(reader, rule))
    return f"{words} {reader.say(_INSTEAD[rule.instead])}" if rule.instead else words


def _situation(reader: Reader, rule: Rule) -> str:
    hand = _hands(reader, rule)
    if rule.ups == UP_CARDS:
        return reader.say("{hand} against any card", hand=hand)
    if rule.ups == (ACE,):
        return reader.say("{hand} against an ace", hand=hand)
    cards = reader.either(list(_up_cards(reader, rule.ups)))
    if rule.ups[0] == 8:
        return reader.say("{hand} against an {card}", hand=hand, card=cards)
    return reader.say("{hand} against a {card}", hand=hand, card=cards)


def _hands(reader: Reader, rule: Rule) -> str:
    first, last = rule.rows[0], rule.rows[-1]
    if rule.section is Section.PAIR:
        return f"{value_name(first)},{value_name(first)}"
    if rule.section is Section.HARD and last == HIGHEST_HARD:
        return reader.say("hard {total} or more", total=first)
    if rule.section is Section.HARD and first == LOWEST_HARD:
        return reader.say("hard {total} or less", total=last)
    totals = str(first)
    if last == first + 1:
        totals = reader.say("{first} and {last}", first=first, last=last)
    elif last > first:
        totals = reader.say("{first} to {last}", first=first, last=last)
    if rule.section is Section.SOFT:
        return reader.say("soft {total}", total=totals)
    return reader.say("hard {total}", total=totals)


def _up_cards(reader: Reader, ups: tuple[int, ...]) -> Iterator[str]:
    numbers = [up for up in ups if up != ACE]
    for _, pairs in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        run = [up for _, up in pairs]
        if len(run) > _LONGEST_LIST:
            yield reader.say("{first} to {last}", first=run[0], last=run[-1])
        else:
            yield from map(str, run)
    if ACE in ups:
        yield "A"  # The word would need a case of its own in some languages.


def why(reader: Reader, hint: Hint, chosen: Move | None = None) -> str:
    """It sets the best move against the one that was chosen, or else the next best."""
    if hint.chart_move is None:
        return reason(reader, hint.position, hint.within_means)
    advice = hint.within_means
    if hint.has_finer_point and chosen in (None, advice.best, hint.chart_move):
        return finer_point(reader, hint)
    if hint.position.asks_insurance:  # Its reason needs the side bet's value.
        return reason(reader, hint.position, hint.advice)
    best = advice.best
    if chosen and advice.values[hint.chart_move] > advice.values[chosen]:
        best = hint.chart_move  # It is the move that the rule has just named.
    others = [move for move in advice.values if move is not best]
    other = chosen if chosen in others else max(others, key=advice.values.__getitem__)
    return _comparison(reader, advice, best, other, sum(hint.position.hand))


def finer_point(reader: Reader, hint: Hint) -> str:
    advice = hint.within_means
    assert hint.chart_move is not None
    return reader.say(
        "A finer point: with these exact cards, {best} beats the chart's {move} by {share} of "
        "the bet. Both count as right.",
        best=reader.say(MOVE_NAMES[advice.best]),
        move=reader.say(MOVE_NAMES[hint.chart_move]),
        share=share_of_the_bet(reader, advice.cost_of(hint.chart_move)),
    )


def _comparison(reader: Reader, advice: Advice, best: Move, other: Move, total: int) -> str:
    chances, more, less = advice.chances, advice.values[best], advice.values[other]
    assert chances is not None
    # A close call gets the digits that tell its two moves apart.
    digits = next((n for n in (1, 2, 3) if round(100 * more, n) != round(100 * less, n)), 4)
    return reader.say(
        _cause(advice, best, other, is_made=total >= chances.dealer_stands_on),
        best=reader.say(MOVE_NAMES[best]),
        other=reader.say(MOVE_NAMES[other]),
        more=signed_percent(reader, more, digits),
        less=signed_percent(reader, less, digits),
        bust=reader.percent(advice.bust, 0),
        dealer=reader.percent(chances.dealer_busts, 0),
        wins=reader.percent(chances.stand_wins, 0),
    )


def _cause(advice: Advice, best: Move, other: Move, *, is_made: bool) -> str:
    if best is Move.SURRENDER:
        return translatable(
            "Playing on costs more than giving up half: {best} averages {more} of your bet, "
            "and {other} {less}."
        )
    if other is Move.SURRENDER:
        return translatable(
            "Playing on does better than giving up half: {best} averages {more} of your bet, "
            "and {other} {less}."
        )
    if best is Move.SPLIT:
        return translatable(
            "These cards do better as two hands: {best} averages {more} of your bet, "
            "and {other} {less}."
        )
    if other is Move.SPLIT:
        return translatable(
            "These cards do better as one hand: {best} averages {more} of your bet, "
            "and {other} {less}."
        )
    if best is Move.DOUBLE:
        return translatable(
            "One more card wins often enough to be worth twice the bet: {best} averages {more} "
            "of your bet, and {other} {less}."
        )
    if other is Move.DOUBLE:
        return translatable(
            "A double gets just one card, which wins too seldom to be worth twice the bet: "
            "{best} averages {more} of your bet, and {other} {less}."
        )
    if best is Move.HIT and advice.bust > NEGLIGIBLE:
        return translatable(
            "Standing wins only {wins} of the time, so a hit is worth its {bust} risk of a bust: "
            "{best} averages {more} of your bet, and {other} {less}."
        )
    if best is Move.HIT:
        return translatable(
            "No card can bust you, and one tends to help: {best} averages {more} of your bet, "
            "and {other} {less}."
        )
    if advice.bust > NEGLIGIBLE and is_made:
        return translatable(
            "This hand is too high to risk a hit, which busts it {bust} of the time: {best} "
            "averages {more} of your bet, and {other} {less}."
        )
    if advice.bust > NEGLIGIBLE:
        return translatable(
            "A hit busts you {bust} of the time, so leave the risk to the dealer, who busts "
            "{dealer}: {best} averages {more} of your bet, and {other} {less}."
        )
    return translatable(
        "Another card tends to weaken this hand: {best} averages {more} of your bet, "
        "and {other} {less}."
    )
