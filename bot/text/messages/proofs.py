"""/verify: what a player needs to check a deal."""

from collections.abc import Iterator
from textwrap import wrap

from bot.engine import GameName, open_shoe
from bot.engine.cards import write_cards
from bot.engine.draw import challengers_seat, deal_cards
from bot.model.coaching import Commitment, Proof, Revealed
from bot.text.markup import block, relative_time, small
from bot.text.message import Message
from bot.text.reader import NARROW_COLUMNS, Reader


def proof_message(reader: Reader, proof: Proof) -> Message:
    lines: list[str] = []
    if proof.commitment is not None:
        lines += _of_the_round(reader, proof, proof.commitment.digest)
        lines += _if_replaced(reader, proof.commitment)
    if lobby := proof.lobby_commitment:
        if proof.lobby_game is GameName.DUEL:
            lines.append(reader.say("The hash for the next deal of your duel:"))
        else:
            lines.append(reader.say("The hash for the next deal at this channel's table:"))
        lines += [block([lobby.digest]), *_if_replaced(reader, lobby)]
    advice = reader.say(
        "Save the hash. After the round, `/verify` shows the seed that the cards came from. "
        "If the seed's SHA-256 matches the hash, nobody changed the cards."
    )
    lines += [
        reader.say("The hash for your next round on your own here:"),
        block([proof.next_commitment.digest]),
        *_if_replaced(reader, proof.next_commitment),
        small(advice),
    ]
    return Message("\n".join(lines), private=True)


def _of_the_round(reader: Reader, proof: Proof, commitment: str) -> list[str]:
    if proof.revealed is not None:
        heading = reader.say("Round `{id}`", id=str(proof.round_id))
        return [heading, *_revealed(reader, proof.revealed, commitment)]
    still_secret = reader.say(
        "Round `{id}` has not finished, so its seed is still secret. This is its hash:",
        id=str(proof.round_id),
    )
    return [still_secret, block([commitment])]


def _if_replaced(reader: Reader, commitment: Commitment) -> Iterator[str]:
    if commitment.replaced_at is not None:
        yield reader.say(
            "The seed was replaced {when}, because the bot had been stopped for a "
            "while or restored from a backup. A hash from before then will not match.",
            when=relative_time(commitment.replaced_at),
        )


def _revealed(reader: Reader, round_: Revealed, commitment: str) -> list[str]:
    cards, _ = deal_cards(open_shoe(round_.seed, round_.salt, round_.decks), round_.cards)
    facts = {  # In English, like the flags that take them.
        "Seed": round_.seed.hex(),
        "Salt": round_.salt,
        "Hash": commitment,
        "Decks": round_.decks,
        "Cards": write_cards(cards),
    }
    command = [
        "blackjack verify",
        f"--seed {round_.seed.hex()}",
        f"--salt {round_.salt}",
        f"--decks {round_.decks}",
        f"--cards {round_.cards}",
        f"--hash {commitment}",
    ]
    if round_.draws_seats:
        facts["Challenger"] = f"Player {challengers_seat(round_.seed, round_.salt) + 1}"
        command.append("--seats")
    how = reader.say("To deal them again on your own computer:")
    if not reader.narrow:
        table = block(f"{name:<10}: {value}" for name, value in facts.items())
        return [table, f"{how} `{' '.join(command)}`"]
    lines = [
        line
        for name, value in facts.items()
        for line in (f"{name}:", *wrap(str(value), NARROW_COLUMNS, break_long_words=False))
    ]
    return [block(lines), how, block([" \\\n".join(command)])]
