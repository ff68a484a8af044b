"""The far end of a `Searcher`: pickled calls come on standard input, and results leave on standard output.

It is run as a script, with the server's import path as its arguments, and ends when its input does.
"""

import contextlib
import os
import pickle
import signal
import sys


def main() -> None:
    sys.path[:] = sys.argv[1:]
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the server's to handle
    if hasattr(os, "nice"):
        os.nice(10)  # moves come first
    with contextlib.suppress(EOFError, BrokenPipeError):
        while True:
            function, arguments = pickle.load(sys.stdin.buffer)
            try:
                result = function(*arguments)
            except Exception as error:
                result = error
            sys.stdout.buffer.write(pickle.dumps(result))
            sys.stdout.buffer.flush()
    os._exit(0)  # without flushing to a server that has gone


if __name__ == "__main__":
    main()
