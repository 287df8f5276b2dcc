"""Rounds that must come out byte for byte. `index.tsv` has each one's deck and answers."""

import csv
from dataclasses import dataclass
from pathlib import Path

_FOLDER = Path(__file__).parent


@dataclass(frozen=True)
class Transcript:
    file: str
    command: str
    aces: str
    deck: str
    answers: list

    @property
    def text(self):
        return (_FOLDER / self.file).read_bytes().decode()

    def __str__(self):
        return self.file


TRANSCRIPTS = [
    Transcript(**row | {"answers": row["answers"].split()})
    for row in csv.DictReader((_FOLDER / "index.tsv").read_text().splitlines(), delimiter="\t")
]
