"""Bets as they are typed, and those that are offered."""

# Other scripts and full-width signs are meant here.
# ruff: noqa: RUF001

import pytest

from bot.model import refusals
from bot.model.bets import Flaw, Share, read_bet
from bot.model.buttons import Action
from bot.model.languages import LANGUAGES
from bot.service.chips import bets, daily
from bot.service.formats import duel, solo, table
from bot.text.reader import Reader
from tests.cards import LOSS, OPEN, WIN
from tests.service.scenes import stand_on

THOUSAND = ["1000", " 1,000 ", "1 000", "1\u00a0000", "1\u202f000", "1'000", "1k", "1 K", "1.0k"]
THOUSAND += ["1\u043a"]  # from a Russian keyboard
THOUSAND += ["+1000", "$1000", "1,000 chips", "1,000 chips (all)", "\uff11\uff10\uff10\uff10"]


@pytest.mark.parametrize(
    ("typed", "bet"),
    [
        *((each, 1000) for each in THOUSAND),
        *[("1.5K", 1500), ("1,5k", 1500), ("2.25m", 2_250_000), ("1.000.000", 10**6), ("50.0", 50)],
        *[("ALL", Share.ALL), ("all in", Share.ALL), ("Half", Share.HALF), ("0", 0), ("-5", -5)],
    ],
)
def test_what_people_type(typed, bet):
    assert read_bet(typed) == bet


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "lots",
        "1.000",
        "1.5",
        "1,00",
        "10,00,0",
        "1,500k",
        "1 00",
        "1e3",
        "k",
        "9" * 5000,
    ],
)
def test_what_is_ambiguous_or_no_amount_is_refused(typed):
    with pytest.raises(refusals.UnreadableBet):
        read_bet(typed)


@pytest.mark.parametrize(
    ("language", "typed", "bet"),
    [
        *(
            ("ja", typed, 1500)
            for typed in ("１。５ｋ", "１．５Ｋ", "１、５００", "千五百", "1千500")
        ),
        *(("ja", typed, 15_000) for typed in ("1.5万", "1万5千", "１万５０００", "1万5,000枚")),
        *[("en-US", "1万", 10_000), ("ja", "3千万", 3 * 10**7), ("ja", "1億", 10**8)],
        *[("zh-CN", "两万", 20_000), ("zh-CN", "一百零五", 105), ("zh-CN", "二十五", 25)],
        *[("zh-CN", "2w", 20_000), ("zh-CN", "1亿", 10**8), ("ru", "1,5 тыс.", 1500)],
        *[("pl", "2 tys.", 2000), ("de", "1,5 Mio.", 1_500_000), ("pt-BR", "2 mil", 2000)],
        *[("es-419", "2 MIL", 2000), ("tr", "2 BİN", 2000), ("tr", "2B", 2000)],
    ],
)
def test_numbers_as_each_language_writes_them(language, typed, bet):
    assert read_bet(typed, language) == bet


@pytest.mark.parametrize(
    ("typed", "chips", "bet"),
    [
        *((typed, 1000, 100) for typed in ("10%", "10 %", "%10", "１０％")),
        *[("2,5%", 1000, 25), ("100%", 7, 7), ("10%", 19, 1), ("1%", 50, 1), ("10%", 0, 0)],
    ],
)
def test_a_percentage_rounds_down_but_not_to_a_free_round(typed, chips, bet):
    assert read_bet(typed).of(chips) == bet


@pytest.mark.parametrize(
    ("flaw", "inputs"),
    [
        (Flaw.SEPARATOR, ["1.000", "1,00", "1,500k", "1.500万"]),
        (Flaw.TWO_READINGS, ["1万5", "三百五", "两三百", "2 mil"]),
        (Flaw.FRACTION, ["1.5", "1.2345k", "1.25十"]),
        (Flaw.PERCENTAGE, ["0%", "101%", "-5%"]),
        (Flaw.NO_AMOUNT, ["lots", "%", "1万1万", "1.5万5000", "1 0万", "1万20000", "-1万", "5x"]),
    ],
)
def test_a_refusal_names_its_cause(flaw, inputs):
    for typed in inputs:
        with pytest.raises(refusals.UnreadableBet) as refused:
            read_bet(typed)
        assert refused.value.args == (flaw,), typed


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_words_that_the_bot_shows_can_be_typed(language):
    """If this fails after a translation has changed, add the new word in `bot/model/bets.py`."""
    reader = Reader(language)
    shown = {reader.say("all"): Share.ALL, reader.say("All in"): Share.ALL}
    shown |= {reader.say("half"): Share.HALF}
    shown |= {reader.chips(n): n for n in (1, 2, 5, 1000, 10**6)}
    for word, bet in shown.items():
        turkish_capitals = word.replace("i", "İ").upper()
        for typed in (word, word.lower(), word.upper(), turkish_capitals):
            assert read_bet(typed, language) == bet, typed


@pytest.mark.parametrize(
    ("language", "typed", "suggested"),
    [
        ("tr", "HEPSİ", [(1000, Share.ALL)]),
        ("tr", "YAR", [(500, Share.HALF)]),
        ("ja", "２", [(25, None), (250, None)]),
        ("de", "10%", [(100, None)]),
    ],
)
async def test_suggestions_follow_the_members_language(ann, language, typed, suggested):
    assert await ann.but(language=language)(bets.suggest, typed) == suggested


@pytest.mark.parametrize("opening", [solo.deal, duel.challenge, table.sit])
@pytest.mark.parametrize(
    ("typed", "most", "left"),
    [
        ("all", 5000, 0),
        ("all", 300, 700),
        ("half", 5000, 500),
        ("10%", 5000, 900),
        ("90%", 300, 700),
    ],
)
async def test_a_share_is_of_the_balance_and_stops_at_the_maximum(
    ann, deck, opening, typed, most, left
):
    deck.stack(OPEN)
    await ann.set(max_bet=most)
    await ann(opening, bet=typed)
    assert await ann.balance() == left


def on_offer(source):
    return " ".join(str(each).split(":", 3)[3] for each in source.offers)


@pytest.mark.parametrize(
    ("cards", "bet", "house", "offered"),
    [
        (WIN, 50, {}, "again bet:25 bet:100"),
        (WIN, 15, {"max_bet": 29}, "again"),
        (LOSS, 400, {}, "again bet:200 all-in:600"),
        (LOSS, 400, {"max_bet": 599}, "again bet:200"),
        (WIN, 1000, {}, "again bet:500 bet:2000"),
        (LOSS, 600, {}, "bet:300 all-in:400 bet:0 top-up"),
        (LOSS, 1000, {}, "bet:0 top-up"),
        (LOSS, 995, {"daily_chips": 0}, "bet:0"),
    ],
)
async def test_a_result_offers_only_what_is_allowed_and_affordable(
    ann, deck, cards, bet, house, offered
):
    await ann.set(**house)
    assert on_offer(await stand_on(ann, deck, cards, bet)) == offered


async def test_todays_chips_bring_the_bets_back(ann, deck):
    view = await ann.tap(await stand_on(ann, deck, LOSS, 1000), Action.DAILY_ON_RESULT)
    assert (on_offer(view), view.balance_now) == ("bet:10 bet:50 all-in:200 bet:0", 200)


async def test_all_in_stakes_what_was_shown_though_the_balance_has_grown(ann, deck):
    result = await stand_on(ann, deck, LOSS, 400)
    await ann(daily.collect)
    deck.stack(OPEN)
    assert (await ann.tap(result, Action.ALL_IN)).bet == 600


@pytest.mark.parametrize(
    ("opening", "bet", "offered"),
    [
        (solo.deal, 5000, "deal:10 deal:1000 daily deal:0"),
        (solo.deal, 5, "deal:10 daily deal:0"),
        (table.sit, 5000, "join-for:10 join-for:1000 daily join-for:0"),
        (duel.challenge, 5000, "daily deal:0"),
    ],
)
async def test_every_button_on_a_refused_bet_leads_on(ann, deck, opening, bet, offered):
    deck.stack(*[OPEN] * 4)
    for index in range(len(offered.split())):
        player = ann.but(id=10 + index, channel_id=10 + index)
        with pytest.raises(refusals.BadBet) as refused:
            await player(opening, bet=bet)
        assert on_offer(refused.value) == offered
        offer = refused.value.offers[index]
        await player.push(offer)
        assert await player.balance() == (
            1200 if offer.action is Action.DAILY else 1000 - offer.bet
        )


async def test_a_refusals_bet_is_dealt_once_even_if_the_round_ends_at_once(ann, deck):
    deck.stack("AS 9C KH 9D")
    with pytest.raises(refusals.BadBet) as refused:
        await ann(solo.deal, bet=5)
    offer = refused.value.offers[0]
    await ann.push(offer)
    with pytest.raises(refusals.AlreadyReopened):
        await ann.push(offer)
