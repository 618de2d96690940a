"""Reading TOML that a person typed, and saying what is wrong in words that help."""

import re
from typing import Any

import tomli  # not tomllib, whose version of TOML depends on Python's

from engine.messages import Message

_WHERE = re.compile(r"(.*) \(at (?:line (\d+), column \d+|end of document)\)", re.DOTALL)
_STRING = r'"(?:\\.|[^"\\])*"'
_CURLY = re.compile(rf"{_STRING}|(?P<curly>[“«„‘][^“”«»]*?[”»“\"]|‘[^‘]*?’(?!\w))")
_BARE_KEY = re.compile(
    rf"{_STRING}|(?:(?<=[{{,\[.])|^)\s*"
    r"(?P<key>[\w\u0300-\u036f][\w\u0300-\u036f '’-]*?)(?=\s*[=\]])"
)
_BARE_VALUE = re.compile(
    rf"{_STRING}|=\s*(?P<value>(?!(?:true|false)\b)[^\W\d][^,}}\]#\"=]*?)(?=\s*(?:[,}}#]|$))"
)
# Each fault costs one more parse of the file; this many characters take about half a second.
_PARSING_BUDGET = 1_000_000
_MOST_FAULTS = 50
MORE = Message("There may be more faults: mend these, and check again.")


def parse(text: str) -> tuple[dict[str, Any] | None, list[tuple[int, Message]]]:
    """The file's tables and its faults, by line.

    After a fault the line is mended in memory, only so that later faults are found in the same go.
    """
    lines = text.split("\n")
    faults: list[tuple[int, Message]] = []
    for _ in range(min(_MOST_FAULTS, max(1, _PARSING_BUDGET // (len(text) + 1)))):
        try:
            return tomli.loads("\n".join(lines)), faults
        except tomli.TOMLDecodeError as error:
            where = _WHERE.fullmatch(str(error))
            number = int(where[2]) if where and where[2] else len(text.rstrip().split("\n"))
            message, mended = _diagnose(lines[number - 1], where[1] if where else str(error))
            faults.append((number, message))
            if mended is None:
                break
            lines[number - 1] = mended
        except (RecursionError, ValueError):
            message = Message("A number is too long or brackets nest too deep: simplify it.")
            faults.append((0, message))
            break
    else:
        faults.append((0, MORE))
    return None, faults


def _diagnose(line: str, reason: str) -> tuple[Message, str | None]:
    if len(line) > 2000:  # too long to search quickly, and not typed by hand
        return _invalid(reason), None
    if _first(_CURLY, "curly", line) or ("“" in line or "”" in line):
        straight = re.sub(r"[“”«»„]|‘|’(?!\w)", '"', line)
        return Message('These quotes are curly: replace them with straight ones, ".'), straight
    if re.search("[\u00a0\u202f]", re.sub(_STRING, "", line)):
        plain = re.sub("[\u00a0\u202f]", " ", line)
        return Message("This line has a no-break space: replace it with an ordinary one."), plain
    for found in _BARE_KEY.finditer(line):
        if found["key"] and not re.fullmatch(r"[A-Za-z0-9_-]+", found["key"]):
            message = Message(
                'A key with an accent or a space needs quotes: write "{key}".', key=found["key"]
            )
            return message, _quote(line, found, "key")
    if value := _first(_BARE_VALUE, "value", line):
        message = Message('A text needs double quotes: write "{text}".', text=value["value"])
        return message, _quote(line, value, "value")
    if "overwrite" in reason or "twice" in reason or "Duplicate" in reason:
        return Message("A key or a table is given twice: keep one."), "" if _is_pair(line) else None
    return _invalid(reason), None


def _is_pair(line: str) -> bool:
    """Whether this is one whole `key = value`, which later lines can do without."""
    try:
        return bool(tomli.loads(line)) and not line.lstrip().startswith("[")
    except tomli.TOMLDecodeError:
        return False


def _invalid(reason: str) -> Message:
    return Message(
        "This is not valid TOML ({reason}): check its quotes, commas and brackets.", reason=reason
    )


def _first(pattern: re.Pattern[str], group: str, line: str) -> re.Match[str] | None:
    return next((found for found in pattern.finditer(line) if found[group]), None)


def _quote(line: str, found: re.Match[str], group: str) -> str:
    return f'{line[: found.start(group)]}"{found[group]}"{line[found.end(group) :]}'
