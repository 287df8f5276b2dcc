"""The classic game's text."""

from bot.engine import Outcome, Rules
from bot.engine.cards import TWENTY_ONE
from bot.engine.classic import DEALER_STANDS_ON, Classic
from bot.text import dealer
from bot.text.frames import ACE_RULES, Frame, Narrator, Seating, hand_line, question

_VERDICTS = {
    Outcome.WIN: dealer.PLAYER_WINS,
    Outcome.LOSS: dealer.DEALER_WINS,
    Outcome.DRAW: dealer.DRAW,
}


class ClassicNarrator(Narrator[Classic]):
    def describe(self, rules: Rules) -> str:
        return f"Classic: {ACE_RULES[rules.aces]}, dealer stands on {DEALER_STANDS_ON}"

    def frame(self, before: Classic | None, game: Classic, seating: Seating) -> Frame:
        hands = [
            hand_line(dealer.DEALER_HAS, game.dealer, game.dealer_total),
            hand_line(dealer.YOU_HAVE, game.player, game.player_total),
        ]
        if not game.over:
            return Frame(hands, question("Hit or stand"))
        if game.player_total > TWENTY_ONE:
            return Frame([*hands, dealer.PLAYER_BUSTS])
        draws = dealer.dealer_draws(game.dealer, game.rules.aces)
        if draws and game.dealer_total > TWENTY_ONE:
            return Frame([*draws, dealer.DEALER_BUSTS])
        verdict = _VERDICTS[game.result(0).outcome]
        return Frame([*hands, verdict], lead_in=[*draws, ""] if draws else ())
