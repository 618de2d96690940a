"""The top or the bottom of a frame, for a title that changes at every key."""

from tui.wording.text import Line, Span, cut, line, width

TOP, BOTTOM = "╭╮", "╰╯"


def frame_edge(corners: str, title: Line, style: str, columns: int) -> Line:
    title = line(" ", cut(title, columns - 6), " ") if title else ()
    rule = "─" * (columns - 3 - width(title)) + corners[1]
    return line(Span(f"{corners[0]}─", style), title, Span(rule, style))
