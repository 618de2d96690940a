"""The app with no terminal, under Textual's Pilot, behind plain calls that need no `await`."""

import asyncio
from contextlib import ExitStack
from inspect import isawaitable
from itertools import chain, groupby, pairwise

from rich.cells import cell_len
from textual import events
from textual.binding import Binding
from textual.geometry import Region
from textual.widget import Widget

from campaigns.session import Session
from tui.app.gm_app import GmApp
from tui.app.player_app import PlayerApp
from tui.config import Config
from tui.viewers.seat import Seat
from tui.viewers.spectator import Spectator

_CHARACTERS = {"space": " ", "enter": "\r", "tab": "\t", "escape": "\x1b", "backspace": "\x7f"}
OPEN = []  # closed after each test


def key_event(key):
    name = next(iter(Binding.make_bindings([("comma" if key == "," else key, "")]))).key
    return events.Key(name, key if len(key) == 1 else _CHARACTERS.get(key))


class Rig:
    """The app runs only during a call, in a loop of its own."""

    paints_always = True  # or else only when the screen is looked at, as in one long burst

    def __init__(self, file=None, size=(80, 24), watching=False, seat=None):
        self.file = file
        self._runner, self._jobs = asyncio.Runner(), asyncio.Queue()
        self._unpainted = ExitStack()
        session = Session(file) if file else None
        if seat:
            self.app = PlayerApp(Config(is_player=True), Seat(session, seat))
        elif watching:
            self.app = PlayerApp(Config(), Spectator(session))
        else:
            self.app = GmApp(Config(), session)
        self._serving = self._runner.get_loop().create_task(self._serve(size))
        OPEN.append(self)
        self.call(lambda: None)

    async def _serve(self, size):
        async with self.app.run_test(size=size) as self.pilot:
            while job := await self._jobs.get():
                callback, done = job
                result = callback()
                result = await result if isawaitable(result) else result
                await self.app.typeahead.caught_up()
                self._unpainted.close()
                if not self.paints_always:
                    self._unpainted.enter_context(self.app.batch_update())
                done.set_result(result)
            self._unpainted.close()

    def call(self, callback):
        """Run something inside the app, and wait until any input has been played."""

        async def wait():
            done = asyncio.get_running_loop().create_future()
            self._jobs.put_nowait((callback, done))
            while not (done.done() or self._serving.done() or self.app.crash):
                await asyncio.wait([done, self._serving], timeout=1, return_when="FIRST_COMPLETED")
            if self.app.crash:
                raise self.app.crash
            return (done if done.done() else self._serving).result()

        self._seen = ""
        return self._runner.run(wait())

    def close(self):
        OPEN.remove(self)
        self._jobs.put_nowait(None)
        with self._runner:
            self._runner.run(asyncio.wait([self._serving], timeout=1 if self.app.crash else None))

    # What the user does.

    def send(self, *burst):
        """All at once, as over a slow link. `Pilot.press` would wait between keys."""

        async def post():
            for event in burst:
                self.app.post_message(event)
            while self.app.message_queue_size:
                await asyncio.sleep(0)

        self.call(post)
        return self

    def press(self, keys):
        """Key names separated by spaces."""
        return self.send(*map(key_event, keys.split()))

    def type(self, text):
        return self.send(*(key_event("space" if each == " " else each) for each in text))

    def paste(self, text):
        return self.send(events.Paste(text))

    def command(self, text):
        return self.type(":").paste(text).press("enter")

    def mouse(self, kind, x, y):
        assert self.screen  # a click aims at what is shown
        return self.send(kind(None, x, y, 0, 0, 1, False, False, False))

    def click(self, text):
        spot = self.find(text)
        return self.mouse(events.MouseDown, *spot).mouse(events.MouseUp, *spot)

    def resize(self, *size):
        self.call(lambda: self.pilot.resize_terminal(*size))
        return self

    def poll(self):
        self.call(self.app.poll)
        return self

    def finish_work(self):
        """Let a search or a rehearsal run to its end."""
        own = [worker for worker in self.app.workers if worker.node is self.app.screen]
        self.call(lambda: asyncio.gather(*(worker.wait() for worker in own)))
        return self

    # What the user sees.

    @property
    def session(self):
        return self.app.controller.session

    def who(self, name):
        return self.session.scene().find(name)

    @property
    def screen(self):
        async def read():
            self._unpainted.close()
            self.app.screen.check_idle()
            for _pass in range(2):  # a layout, and whatever it resized
                await self.app.screen.wait_for_refresh()
            regions = [each.region for each in self.app.screen.walk_children(Widget)]
            edges = [(r.x, r.right, r.right - 1, r.right - 2) for r in regions]  # with scrollbars
            cuts = sorted({0, width}.union(*edges) & {*range(width + 1)})
            return [self._row(y, cuts) for y in range(height)]

        if not self._seen:  # nothing can change between two calls
            width, height = self.app.size
            rows = self.call(read)
            assert {cell_len(row) for row in rows} == {width}
            self._seen = "\n".join(rows)
        return self._seen

    def _row(self, y, cuts):
        """`cuts` are the columns at which some widget begins or ends."""
        pieces, at = [], self.app.screen.get_widget_at
        for (widget, region), spans in groupby(pairwise(cuts), lambda span: at(span[0], y)):
            start, *_others, end = chain(*spans)
            whole = widget.render_lines(Region(0, y - region.y, region.width, 1))[0]
            pieces.append(whole.crop_extend(start - region.x, end - region.x, None).text)
        return "".join(pieces)

    def row(self, text):
        """The last line on screen that holds the text, without its frame and its runs of spaces."""
        found = [row for row in self.screen.split("\n") if text in row]
        assert found, f"{text!r} is not on the screen:\n{self.screen}"
        return " ".join(found[-1].strip("│╭╮╰╯─ ").split())

    def find(self, text):
        rows = self.screen.split("\n")
        y = next(y for y, row in enumerate(rows) if text in row)
        return cell_len(rows[y].partition(text)[0]), y
