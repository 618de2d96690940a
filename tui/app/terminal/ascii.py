"""`--ascii`: whatever any widget draws, borders and scrollbars included."""

from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

from tui.wording.glyphs import to_ascii


class AsciiFilter(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(to_ascii(text), style) for text, style, _control in segments]
