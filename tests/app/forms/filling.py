"""Filling in a form, with no screen or through one."""

from contextlib import nullcontext
from functools import partial
from unittest.mock import Mock

from campaigns.session import Session
from tui.app.control.controller import FightController
from tui.app.control.ui import Ui
from tui.app.screens.prepare import FORMS
from tui.viewers.gm import Gm


def place_of(form, label):
    """The first row with a label, from the cursor on. Underscores stand for spaces."""
    onward = form.rows[form.cursor :] + form.rows
    labels = [row.label.strip() for row in onward]
    return (form.cursor + labels.index(label.replace("_", " "))) % len(form.rows)


def fill(app, **values):
    """Walk down the form on screen, typing into the rows that these labels name. → completes."""
    for label, text in values.items():
        screen = app.app.screen
        place = place_of(screen.form, label)
        if 0 <= (steps := place - screen.form.cursor) <= 1:
            app.press("down " * steps)
        else:  # each row in between would mount a field
            app.call(partial(screen.go_to, place))
        app.type(text.removesuffix("→")).press("right" * text.endswith("→"))
    return app


class Forms:
    """A campaign's forms with no screen, which take a fiftieth of the time."""

    def __init__(self, file):
        self.file, self.session = file, Session(file)
        ui = Mock(Ui, showing_refusals=nullcontext)
        self.controller = FightController(ui, Gm(self.session))

    def new(self, table="character"):
        self.form = FORMS[table].blank(self.controller, None)
        return self

    def open(self, name, table="character"):
        self.form = FORMS[table].of(self.controller, name)
        return self

    def type(self, text):
        """Over the value under the cursor. A choice is made at once, a text by letters."""
        row = self.form.row
        for length in range(len(text) if row.kind.words() or not text else 1, len(text) + 1):
            self.form.edit(row, text[:length])
        return self

    def fill(self, **values):
        for label, text in values.items():
            self.form.go_to(place_of(self.form, label))
            self.type(text)
        return self

    def paste(self, text):
        assert self.form.paste(text)
        return self

    def save(self):
        self.form.save()
        return self

    def shown(self, label):
        return self.form.text(self.form.rows[place_of(self.form, label)])

    def who(self, name):
        return self.session.scene().find(name)
