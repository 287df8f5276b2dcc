"""A process of the coach's: a position in and advice out, or rules in and their chart out.

It ends when the bot closes its input.
"""

import os
import pickle
import signal
import sys
import traceback
from contextlib import suppress

from bot.engine import Rules


def main() -> None:
    # Hosts signal every process at once, and the bot may still have hints to finish.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(10)
    from bot.engine.odds import chart_for, evaluate  # After `nice`: loading NumPy is work too.

    with suppress(EOFError, BrokenPipeError):
        while True:
            question = pickle.load(sys.stdin.buffer)
            try:
                is_chart = isinstance(question, Rules)
                answer = pickle.dumps(chart_for(question) if is_chart else evaluate(question))
            except Exception:  # noqa: BLE001 - the bot logs it, and the next hint needs this process
                answer = pickle.dumps(traceback.format_exc())
            sys.stdout.buffer.write(len(answer).to_bytes(4) + answer)
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
