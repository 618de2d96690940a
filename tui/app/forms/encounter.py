"""The form for an encounter."""

from collections.abc import Sequence

import msgspec

from engine.messages import N_
from engine.model.sheets import Encounter
from engine.names import fold
from engine.schema.faults import Fault
from engine.schema.kinds import Person
from engine.schema.review import review_encounter
from tui.app.forms import rows
from tui.app.forms.form import Form
from tui.app.forms.rows import Row
from tui.games.controls import FormGuide
from tui.wording.language import _
from tui.wording.text import Line, dim, line

_DETAILS = ("count", "init", "together", "round")


class EncounterForm(Form):
    table = "encounter"
    guide = FormGuide(
        sections={
            "name": N_("Encounter"),
            "notes": N_("Notes"),
            "combatants": N_("Combatants"),
            "reminders": N_("Reminders"),
        },
        hints={
            "name": N_("What you will start it by. The players never see it."),
            "place": N_("Where it happens. The players see this."),
            "notes": N_("For your eyes only. They come up in the log when it starts."),
            "combatants": N_(
                "Type the first letters of each combatant, or choose with ← and →. Clear a name to "
                "take it out."
            ),
            "combatants.count": N_("How many numbered copies. Blank: no copies."),
            "combatants.init": N_("A fixed initiative. Blank: it is rolled."),
            "combatants.together": N_("Whether the copies share one initiative, side by side."),
            "combatants.round": N_(
                "For reinforcements: the round in which they join. Blank: at once."
            ),
            "reminders": N_("Something that you alone will read as a round starts."),
            "reminders.round": N_("The round in which you will read it."),
        },
        second_column="combatants",
    )

    def completes(self, row: Row) -> bool:
        return True

    def label_width(self, row: Row) -> int:
        return 15

    def heading(self) -> str:
        return self.draft.old_name or _("New encounter")

    def list_rows(self) -> list[Row]:
        """The rows, with `together` only for a combatant who has copies."""
        values = self.draft.values
        return [
            row
            for row in super().list_rows()
            if row.path[-1] != "together"
            or any(rows.get(values, (*row.path[:-1], key)) for key in ("count", "together"))
        ]

    def take(self, row: Row, text: str) -> None:
        """Copies of a minion are one group, until the GM says otherwise."""
        values, entrant = self.draft.values, row.path[:-1]
        had_copies = rows.get(values, row.path)
        super().take(row, text)
        if row.path[-1] == "count" and text and not had_copies:
            who = self.controller.scene.get(fold(str(rows.get(values, (*entrant, "name")))))
            if who and self.controller.view.is_a_minion(who):
                rows.put(values, (*entrant, "together"), True)

    def check(self) -> list[Fault]:
        values, faults = self.draft.read()
        encounter = msgspec.convert(values, Encounter)
        taken = fold(encounter.name) in self.campaign.encounters
        reviewed = review_encounter(encounter, self.campaign.sheets)
        return [*self.draft.name_faults(taken), *faults, *reviewed]

    def suggestions(self, row: Row) -> Sequence[str]:
        sheets = self.campaign.sheets.values() if isinstance(row.kind, Person) else ()
        return [sheet.name for sheet in sheets]

    def go_on(self) -> None:
        """To the next combatant. ↓ reaches copies and initiative."""
        later = range(self.cursor + 1, len(self.rows))
        self.go_to(next((n for n in later if not _is_a_detail(self.rows[n])), 0))

    def placeholder(self, row: Row) -> str:
        return _("rolled") if row.path[-1] == "init" else ""

    def preview(self, room: int) -> list[Line]:
        return [line(dim(", ".join(sheet.name for sheet in self.campaign.sheets.values())))]


def _is_a_detail(row: Row) -> bool:
    return row.path[0] == "combatants" and row.path[-1] in _DETAILS
