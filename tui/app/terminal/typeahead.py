"""Keys typed ahead land where they would have if they had been typed slowly.

Textual sends each key to whatever has the focus as it arrives, so in a burst those behind a key
that opens a screen or moves the focus go astray. Here each waits until the one before has had all
its effects, and the screen is painted once for the whole burst.
"""

import asyncio
from collections.abc import Callable
from typing import Any

from textual import events, work
from textual.app import App
from textual.command import CommandPalette

_INPUT = (events.Key, events.Paste, events.MouseEvent)


class TypeaheadApp(App[None], inherit_bindings=False):
    def __init__(self) -> None:
        super().__init__()
        self._typed: asyncio.Queue[events.Event] = asyncio.Queue()
        self._released: events.Event | None = None
        self._leaving = False
        self._jobs: list[Callable[[], Any]] | None = []  # None once the first frame is up

    def before_input(self, event: events.Event) -> bool:
        """Called before each key, paste or mouse event. False drops it."""
        return True

    def after_input(self) -> None:
        """Called once it has had all its effects."""

    def once_shown(self, job: Callable[[], Any]) -> None:
        """Do something after the app's first frame, and before the next key."""
        if self._jobs is None:
            self.call_later(job)
        else:
            self._jobs.append(job)

    def leave(self) -> None:
        self._leaving = True  # keys typed behind `q` are not for the fight
        self.exit()

    async def caught_up(self) -> None:
        """Wait until all the input so far has been played."""
        await self._typed.join()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, _INPUT) and not event.is_forwarded and event is not self._released:
            self._typed.put_nowait(event)
        elif not isinstance(event, events.AppBlur):  # a look at another window moves no focus
            await super().on_event(event)

    def on_ready(self) -> None:
        self._feed()

    @work
    async def _feed(self) -> None:
        await self.screen.wait_for_refresh()
        waiting, self._jobs = self._jobs or [], None
        for job in waiting:
            self.call_later(job)
        await self._settle()
        while True:
            event: events.Event | None = await self._typed.get()
            while event:
                if isinstance(event, events.MouseDown):  # it aims at what is on screen
                    await self.screen.wait_for_refresh()
                with self.batch_update():
                    event = await self._play_burst(event)
                    await self._drain()  # so that all which changed goes into one frame
                self.screen.check_idle()

    async def _play_burst(self, event: events.Event) -> events.Event | None:
        """Play until nothing waits or a click does, and return that click."""
        while True:
            if not self._leaving:
                if self.before_input(event):
                    self._released = event
                    self.post_message(event)
                    await self._settle()
                self.after_input()
            self._typed.task_done()
            if self._typed.empty():
                return None
            if isinstance(event := self._typed.get_nowait(), events.MouseDown):
                return event

    async def _settle(self) -> None:
        """Wait until no message is waiting, and none is still being handled."""
        while not self._leaving:
            await self._drain()
            screen = self.screen
            for node in (self, screen):  # their handlers may be waiting for widgets to mount
                done = asyncio.Event()
                if node.call_later(done.set):
                    await done.wait()
            if screen is self.screen and not await self._drain():
                return

    async def _drain(self) -> bool:
        """Let every widget read its messages, and the palette search. True if any had to."""
        nodes, waited = (self, self.screen, *self.screen.walk_children()), False
        while not self._leaving and (
            any(node.message_queue_size and node.is_running for node in nodes)
            or any(isinstance(w.node, CommandPalette) and not w.is_finished for w in self.workers)
        ):
            waited = True
            await asyncio.sleep(0)
        return waited
