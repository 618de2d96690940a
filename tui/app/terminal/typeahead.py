"""Keys typed ahead land where they would have if they had been typed slowly.

Textual sends each key to whatever has the focus as it arrives, so in a burst those behind a key
that opens a screen or moves the focus go astray. Here each waits until the one before has had all
its effects, and the screen is painted once for the whole burst.
"""

import asyncio

from textual import events, work
from textual.app import App
from textual.command import CommandPalette
from textual.dom import DOMNode

_INPUT = (events.Key, events.Paste, events.MouseEvent)


class TypeaheadApp(App[None], inherit_bindings=False):
    def __init__(self) -> None:
        super().__init__()
        self._typed: asyncio.Queue[events.Event] = asyncio.Queue()
        self._released: events.Event | None = None
        self._leaving = False

    def before_input(self, event: events.Event) -> None:
        """Called before each key, paste or mouse event."""

    def after_input(self) -> None:
        """Called once it has had all its effects."""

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
        while True:
            event: events.Event | None = await self._typed.get()
            while event:
                if isinstance(event, events.MouseDown):  # it aims at what is on screen
                    await self.screen.wait_for_refresh()
                with self.batch_update():
                    event = await self._play_burst(event)
                self.screen.check_idle()

    async def _play_burst(self, event: events.Event) -> events.Event | None:
        """Play until nothing waits or a click does, and return that click."""
        while True:
            if not self._leaving:
                self.before_input(event)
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
        """A key bubbles up once, and any message that it causes bubbles up again."""
        path: list[DOMNode] = []
        quiet = 0
        while quiet < 2 and not self._leaving:
            before, path = path, self._path()
            for node in (self, *path):
                done = asyncio.Event()
                if node.call_later(done.set):
                    await done.wait()
            quiet = 0 if self._is_busy() or (before or path) != self._path() else quiet + 1

    def _path(self) -> list[DOMNode]:
        return (self.screen.focused or self.screen).ancestors_with_self

    def _is_busy(self) -> bool:
        searching = (w for w in self.workers if isinstance(w.node, CommandPalette))
        nodes = (self, self.screen, *self.screen.walk_children())
        return any(not w.is_finished for w in searching) or any(n.message_queue_size for n in nodes)
