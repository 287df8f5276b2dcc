"""`make bench`: the real bot beside a bot that does nothing, in alternating runs."""

import argparse
import asyncio
import gc
import tempfile
from pathlib import Path

from tools.bench.backups import backups
from tools.bench.growth import burst, memory, scale
from tools.bench.hosting import chats, footprint
from tools.bench.network import flood, races
from tools.bench.pictures import pictures
from tools.bench.seasons import jobs, season
from tools.bench.speed import latency, throughput, trips

PARTS = {
    part.__name__: part
    for part in (
        throughput,
        trips,
        latency,
        chats,
        footprint,
        memory,
        scale,
        burst,
        flood,
        races,
        pictures,
        season,
        jobs,
        backups,
    )
}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("parts", nargs="*", help=f"any of: {', '.join(PARTS)}; all by default")
parser.add_argument("--runs", type=int, default=15)
parser.add_argument("--seconds", type=float, default=1)
parser.add_argument("--rate", type=int, default=100, help="latency: moves a second")
parser.add_argument("--against", metavar="COMMIT", help="throughput, flood: run that release too")
parser.add_argument("--only", default="", help="throughput: the setups whose names contain this")
options = parser.parse_args()
gc.freeze()  # The stand-in's own pauses would be counted as the bot's.
print("measure, median ratio (quartiles), median / median of its baseline, [target]")
for part in options.parts or PARTS:
    # Not in /tmp, which may be memory, with no real sync.
    with tempfile.TemporaryDirectory(dir=".", prefix=".bench-") as folder:
        asyncio.run(PARTS[part](Path(folder).resolve(), options))
