"""Runs Fursa in this process's console, and types its first argument there as a terminal would."""

import ctypes
import json
import sys
import time
from threading import Thread
from threading import enumerate as enumerate_threads

from textual.drivers import win32

from tui.cli import main


def type_in(bursts):
    while not any(each.name == "fursa-input" for each in enumerate_threads()):
        time.sleep(0.05)
    console = win32.GetStdHandle(win32.STD_INPUT_HANDLE)
    for burst in bursts:
        records = (win32.INPUT_RECORD * len(burst))()
        for record, character in zip(records, burst, strict=True):
            record.EventType, key = 1, record.Event.KeyEvent
            key.bKeyDown, key.wRepeatCount, key.uChar.UnicodeChar = True, 1, character
        written = ctypes.c_ulong()
        win32.KERNEL32.WriteConsoleInputW(console, records, len(burst), ctypes.byref(written))


if __name__ == "__main__":
    Thread(target=type_in, args=[json.loads(sys.argv[1])], daemon=True).start()
    sys.exit(main(sys.argv[2:]))
