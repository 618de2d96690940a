"""Every field of every form is typed into, a letter at a time."""

import random

import pytest

from campaigns.file import source
from tests.app.samples import TWINS, WAR
from tui.app.forms.skills import SORT

HALF_TYPED = ["Z", "Ax", "-", "-1", "0", "1d", "2,", "a+", "é 1", "[/", "=", '"', "B+", "o", "99"]
OPENING = {
    "condition": "left left n",
    "encounter": "right n",
    "character": "n",
    "rules": "left enter",
}
# Values that open more fields.
KEPT = {
    SORT: "Anything",
    "kind": "Servant",
    "count": "2",
    "honour": "3",
}
KEPT |= {("reminders", 0, "text"): "Go", ("reminders", 0, "round"): "2", ("gear", 0, "talent"): "x"}
NOT_OFFERED = {"was", "seat", "score", "seals"}


def kept(form, row):
    if row.path[-1] == "name":
        return next(iter(form.suggestions(row)), row.path[0][:2])
    return KEPT.get(row.path) or KEPT.get(row.path[-1], "")


def each_row(form):
    """The rows that the cursor comes to. A list's second entry would only open a third."""
    seen = set()
    while (row := form.row).path not in seen:
        seen.add(row.path)
        yield row if 1 not in row.path else None
    assert {row.path for row in form.rows} <= seen
    assert {path[0] for path in seen} >= {f.key for f in form.draft.fields} - NOT_OFFERED


@pytest.mark.parametrize("table", OPENING)
@pytest.mark.parametrize("campaign", [WAR, TWINS], ids=["grail", "loss"])
def test_no_half_typed_value_breaks_a_form(forms_for, campaign, table):
    forms, chance = forms_for(campaign), random.Random(1)
    form = (forms.open("", table) if table == "rules" else forms.new(table)).form
    for row in each_row(form):
        if row:
            half_typed = chance.choice(row.kind.words() or HALF_TYPED)
            forms.type(half_typed).form.preview(60)
            forms.type(kept(form, row)).form.faults_to_show()
        form.go_to(form.cursor + 1)
    source.load(forms.save().file)


@pytest.mark.seeds(1, 2 * len(OPENING))
def test_nor_does_it_break_the_screen(app_for, seed):
    campaign, table = (WAR, TWINS)[seed % 2], list(OPENING)[seed // 2]
    app, chance = app_for(campaign).press(f"b {OPENING[table]}"), random.Random(1)
    for row in each_row(form := app.app.screen.form):
        if row:
            app.type(chance.choice(HALF_TYPED)).press("ctrl+u").type(kept(form, row))
        app.press("tab")
    assert form.heading() in app.screen
    source.load(app.press("ctrl+s").file)
