"""The classic game's text."""

from bot.engine.game import Verdict
from bot.model.scene import Scene
from bot.text.layouts.exact import dealer
from bot.text.layouts.exact.frames import Frame, Narrator, Seating, hand_line, question


class ClassicNarrator(Narrator):
    def frame(self, before: Scene | None, scene: Scene, seating: Seating) -> Frame:
        [hand] = scene.seats[0].hands
        lines = [dealer.has_cards(scene), hand_line(dealer.YOU_HAVE, hand.cards, hand.total)]
        if hand.verdict is None:
            return Frame(lines, question("Hit or stand"))
        draws, verdict = dealer.draws(scene), dealer.VERDICTS[hand.verdict]
        if hand.verdict is Verdict.DEALER_BUST:
            return Frame([*draws, verdict])
        return Frame([*lines, verdict], lead_in=[*draws, ""] if draws else ())
