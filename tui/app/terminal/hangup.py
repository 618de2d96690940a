"""Ending when the terminal goes away.

A dropped SSH link may bring no SIGHUP, and Textual then spins on an input that is closed. Every
step is already on disk and there is no terminal left to restore, so the process just stops.
"""

import os
import select
import sys
import threading
import time

_HUNG_UP = 129  # what a shell reports for SIGHUP


def exit_on_hangup() -> None:
    threading.Thread(target=_wait, args=(sys.stdin.fileno(),), daemon=True).start()


def _wait(descriptor: int) -> None:
    if sys.platform != "win32":  # which ends the programs of a console that closes
        poller = select.poll()
        poller.register(descriptor, select.POLLHUP)
        while not any(events & (select.POLLHUP | select.POLLERR) for _, events in poller.poll()):
            if not os.isatty(descriptor):
                break
            time.sleep(0.25)  # macOS cannot poll a terminal, and says so at once
        os._exit(_HUNG_UP)
