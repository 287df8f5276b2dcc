"""A member's balance, and the day's chips."""

from bot.model.wallets import Balance, Daily
from bot.text.markup import mention, relative_time, small
from bot.text.message import Message
from bot.text.messages.buttons import buttons_for
from bot.text.reader import Reader
from bot.text.words import PLAY_MONEY


def balance_message(reader: Reader, balance: Balance) -> Message:
    return Message(f"{holdings(reader, balance)}\n{small(reader.say(PLAY_MONEY))}")


def holdings(reader: Reader, balance: Balance) -> str:
    who, chips = mention(balance.user_id), reader.chips(balance.free)
    if not balance.held:
        return reader.say("{who} has {chips}.", who=who, chips=chips)
    return reader.say(
        "{who} has {chips}, and has bet another {held} in open rounds.",
        who=who,
        chips=chips,
        held=balance.held,
    )


def daily_message(reader: Reader, daily: Daily) -> Message:
    facts = {
        "who": mention(daily.user_id),
        "gift": reader.chips(daily.amount),
        "chips": reader.chips(daily.balance),
        "when": relative_time(daily.next_at),
    }
    if daily.streak:
        collected = reader.say(
            "{who} collects {gift} and now has {chips}. The next daily chips are ready {when}.",
            **facts,
        )
        lines = [collected, _streak(reader, daily)]
    else:
        lines = [
            reader.say(
                "{who} gets {gift} to get back in the game, and now has {chips}. The next daily "
                "chips are ready {when}.",
                **facts,
            )
        ]
    lines.append(small(reader.say(PLAY_MONEY)))
    return Message("\n".join(lines), buttons_for(reader, daily.offers))


def _streak(reader: Reader, daily: Daily) -> str:
    chips = reader.chips(daily.next_amount)
    if daily.streak == 1:
        return reader.say("Days in a row pay more: tomorrow you get {chips}.", chips=chips)
    return reader.count(
        "That is {n} day in a row. Tomorrow you get {chips}.",
        "That is {n} days in a row. Tomorrow you get {chips}.",
        daily.streak,
        chips=chips,
    )
