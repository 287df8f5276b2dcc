"""/verify: what a player needs to check a deal."""

from bot.engine import open_shoe
from bot.engine.cards import write_cards
from bot.engine.draw import deal_cards
from bot.service.hindsight import Proof, Revealed
from bot.text.message import Message
from bot.text.words import block, small


def proof_message(proof: Proof) -> Message:
    lines = []
    if proof.revealed is not None:
        lines += [f"Round `{proof.round_id}`", *_revealed(proof.revealed, proof.commitment)]
    elif proof.round_id is not None:
        lines += [
            f"Round `{proof.round_id}` has not been played to its end, so its seed stays secret. "
            "Its commitment:",
            block([f"{proof.commitment}"]),
        ]
    lines += [
        "The commitment of your next `/deal` here:",
        block([proof.next_commitment]),
        small(
            "Keep it. After that round `/verify` shows the seed: its SHA-256 must be this "
            "commitment, and the cards follow from it."
        ),
    ]
    return Message("\n".join(lines), private=True)


def _revealed(round_: Revealed, commitment: str | None) -> list[str]:
    cards, _ = deal_cards(open_shoe(round_.seed, round_.salt, round_.decks), round_.cards)
    facts = {
        "Seed": round_.seed.hex(),
        "Salt": round_.salt,
        "Commitment": commitment,
        "Decks": round_.decks,
        "Cards": write_cards(cards),
    }
    command = (
        f"blackjack verify --seed {round_.seed.hex()} --salt {round_.salt} "
        f"--decks {round_.decks} --cards {round_.cards} --commitment {commitment}"
    )
    return [
        block(f"{name:<10}: {value}" for name, value in facts.items()),
        f"To deal them again on your own computer: `{command}`",
    ]
