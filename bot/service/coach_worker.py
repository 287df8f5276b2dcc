"""The coach's process: positions in, advice out. It ends when the bot closes its input."""

import os
import pickle
import signal
import sys
from contextlib import suppress


def main() -> None:
    # Hosts signal every process at once, and the bot may still have hints to finish.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(10)
    from bot.engine.odds import evaluate  # After `nice`: loading NumPy is work too.

    with suppress(EOFError, BrokenPipeError):
        while True:
            answer = pickle.dumps(evaluate(pickle.load(sys.stdin.buffer)))
            sys.stdout.buffer.write(len(answer).to_bytes(4) + answer)
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
