"""The process that works out odds: a pickled question on its input, the answer on its output."""

import os
import pickle
import signal
import sys
import traceback


def main() -> None:
    """It ends, saying nothing, once the bot has closed its pipes or died."""
    # Hosts signal every process at once, and the bot may still have hints to finish.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    # This comes first because at low priority a busy machine takes seconds to load NumPy.
    from bot.engine import Rules
    from bot.engine.counting import IndicesFor
    from bot.engine.odds import chart_for, evaluate
    from bot.engine.odds.indices import indices_for

    if sys.platform != "win32":
        os.nice(10)
    try:
        while True:
            question = pickle.load(sys.stdin.buffer)
            answer: object
            try:
                match question:
                    case Rules():
                        answer = chart_for(question)
                    case IndicesFor(rules):
                        answer = indices_for(rules)
                    case _:
                        answer = evaluate(question)
            except Exception as error:  # noqa: BLE001 - the bot raises it
                error.add_note(traceback.format_exc())  # A traceback is not pickled.
                answer = error
            pickle.dump(answer, sys.stdout.buffer)
            sys.stdout.buffer.flush()
    except (EOFError, OSError, pickle.UnpicklingError):
        os._exit(0)  # An ordinary exit would complain that it cannot flush the output.
