"""A member's balance, and the day's chips."""

from bot.model.buttons import COLLECT_DAILY
from bot.model.wallets import Balance, Daily, Source
from bot.text.markup import mention, relative_time, small
from bot.text.message import Message
from bot.text.messages.buttons import buttons_for
from bot.text.reader import Reader
from bot.text.words import PLAY_MONEY, more_chips


def balance_message(reader: Reader, balance: Balance) -> Message:
    lines = [holdings(reader, balance), small(reader.say(PLAY_MONEY))]
    is_ready = balance.next_chips and balance.next_chips.source is Source.DAILY_NOW
    return Message("\n".join(lines), buttons_for(reader, (COLLECT_DAILY,) if is_ready else ()))


def holdings(reader: Reader, balance: Balance) -> str:
    if balance.next_chips:
        return f"{_amounts(reader, balance)} {more_chips(reader, balance.next_chips)}"
    return _amounts(reader, balance)


def _amounts(reader: Reader, balance: Balance) -> str:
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
    if daily.was_forgiven:
        lines.append(reader.say("You missed a day, and one in a week is forgiven."))
    if daily.next_chips:
        short = reader.say("That is still less than the smallest bet.")
        lines.append(f"{short} {more_chips(reader, daily.next_chips)}")
    lines.append(small(reader.say(PLAY_MONEY)))
    return Message("\n".join(lines), buttons_for(reader, daily.offers))


def _streak(reader: Reader, daily: Daily) -> str:
    chips = reader.chips(daily.next_amount)
    if daily.streak == 1:
        return reader.say("Days in a row pay more: tomorrow you get {chips}.", chips=chips)
    return reader.count(
        "Your streak is {n} day. Tomorrow you get {chips}.",
        "Your streak is {n} days. Tomorrow you get {chips}.",
        daily.streak,
        chips=chips,
    )
