"""Keys typed ahead land where they would have if they had been typed slowly.

Textual sends each key to whatever has the focus as it arrives, so in a burst those behind a key
that opens a screen or moves the focus go astray. Here each waits until the one before has had all
its effects, and the screen is painted once for the whole burst.
"""

import asyncio
from collections.abc import Callable

from textual import events
from textual.app import App

_INPUT = (events.Key, events.Paste, events.MouseEvent)


def _set(event: asyncio.Event) -> None:
    """Textual inspects a callback's signature, and caches that only for a function of our own."""
    event.set()


class Typeahead:
    def __init__(self, app: App[None], accepts: Callable[[events.Event], bool]) -> None:
        """`accepts` is asked before each key, paste or mouse event is played."""
        self._app, self._accepts = app, accepts
        self._queue: asyncio.Queue[events.Event] = asyncio.Queue()
        self._released: events.Event | None = None
        self.is_stopped = False

    def holds(self, event: events.Event) -> bool:
        """Whether the event is input that must wait its turn. If so, it is queued."""
        waits = isinstance(event, _INPUT) and not event.is_forwarded and event is not self._released
        if waits:
            self._queue.put_nowait(event)
        return waits

    async def caught_up(self) -> None:
        """Wait until all the input so far has been played."""
        await self._queue.join()

    async def run(self) -> None:
        await self._wait_until_idle()
        while True:
            event: events.Event | None = await self._queue.get()
            while event:
                if isinstance(event, events.MouseDown):  # it aims at what is on screen
                    await self._app.screen.wait_for_refresh()
                with self._app.batch_update():
                    event = await self._play_burst(event)
                self._app.screen.check_idle()

    async def _play_burst(self, event: events.Event) -> events.Event | None:
        """Play until nothing waits or a click does, and return that click."""
        while True:
            if not self.is_stopped and self._accepts(event):
                self._released = event
                self._app.post_message(event)
            await self._wait_until_idle()
            self._queue.task_done()
            if self._queue.empty():
                return None
            if isinstance(event := self._queue.get_nowait(), events.MouseDown):
                return event

    async def _wait_until_idle(self) -> None:
        """Until no message is waiting, and none is still being handled."""
        while not self.is_stopped:
            screen = self._app.screen
            for node in (self._app, screen):  # their handlers may be waiting for widgets to mount
                done = asyncio.Event()
                if node.call_later(_set, done):
                    await done.wait()
            if screen is self._app.screen and not await self._drain():
                return

    async def _drain(self) -> bool:
        """Let every widget read its messages. True if any had to."""
        app, waited = self._app, False
        nodes = (app, app.screen, *app.screen.walk_children())
        while not self.is_stopped and any(n.message_queue_size and n.is_running for n in nodes):
            waited = True
            await asyncio.sleep(0)
        return waited
