"""Runs Hindsight until its standard input closes, which happens however the worker ends."""

import os
import signal
import sys
import threading

postgres_pid = int(sys.argv.pop())


def exit_with_parent():
    os.read(0, 1)
    try:
        os.kill(postgres_pid, signal.SIGINT)
    finally:
        os._exit(0)


threading.Thread(target=exit_with_parent, daemon=True).start()

# Imported late, because it takes many seconds in which the worker may already have gone.
from hindsight_api.main import main

main()
