"""What is suggested while a bet is typed."""

from bot.model.bets import Share, Suggestion
from bot.text.reader import Reader


def suggestion_label(reader: Reader, suggestion: Suggestion) -> str:
    chips = reader.chips(suggestion.amount)
    if suggestion.share is Share.ALL:
        return reader.say("{chips} (all)", chips=chips)
    if suggestion.share is Share.HALF:
        return reader.say("{chips} (half)", chips=chips)
    return chips
