"""What is suggested while a bet is typed."""

from bot.model.bets import Share, Suggestion
from bot.text.reader import Reader


def suggestion_label(reader: Reader, suggestion: Suggestion) -> str:
    """A client may send this in place of the value, so `read_bet` must understand it."""
    amount = reader.number(suggestion.amount)
    if suggestion.share is None:
        return amount
    share = reader.say("all") if suggestion.share is Share.ALL else reader.say("half")
    return f"{amount} ({share})"
