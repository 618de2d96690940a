"""English or French, through gettext."""

import gettext
import locale
import os
import re
from collections.abc import Callable
from contextvars import ContextVar
from pathlib import Path
from string import Formatter

from engine.messages import NAMING
from engine.names import fold

LANGUAGES = ("en", "fr")
_FOLDER = Path(__file__).parent / "locale"
_NAMING = {*NAMING, "who", "target", "alias", "what", "virtue"}
_NAMING |= {"actor", "answered", "chosen", "group"}  # in the menu
_ARTICLE = re.compile(r"(?:les?|la) (?=\w)|l['’](?=\w)", re.IGNORECASE)
_VOWEL = re.compile("[aeiou]|y[^aeiou]")  # « d’Yseult », but « de Yann »
_MERGED = {("à", "le "): "au ", ("à", "les "): "aux ", ("de", "le "): "du ", ("de", "les "): "des "}
_CODE = re.compile("`([^`]+)`")

# Set in the app, where nobody types commands: the key for a verb, or "" for any other word.
key_for_verb = ContextVar[Callable[[str], str] | None]("key_for_verb", default=None)


class _Current:
    code = "en"
    catalogue = gettext.NullTranslations()


def from_locale() -> str:
    """The first language that the environment names, in gettext's own order of variables.

    Windows sets none of them, and calls its locale `French_France` or `fr-FR`.
    """
    names = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, names), "") or locale.setlocale(locale.LC_CTYPE)
    return "fr" if re.match(r"fr(\b|_)|french", name, re.IGNORECASE) else "en"


def set_language(code: str) -> None:
    _Current.code = code
    _Current.catalogue = gettext.translation("fursa", _FOLDER, [code], fallback=True)


def current() -> str:
    return _Current.code


def _(template: str, /, **values: object) -> str:
    text = _with_keys(_Current.catalogue.gettext(template)) if template else ""
    return _filled(text, values) if values else text


def ngettext(one: str, several: str, n: int, /, **values: object) -> str:
    return _filled(_with_keys(_Current.catalogue.ngettext(one, several, n)), {"n": n, **values})


def _with_keys(template: str) -> str:
    """In the app, "`heal` first" reads "heal (h) first", and any other code is merely quoted."""
    if "`" not in template or not (key_for := key_for_verb.get()):
        return template

    def named(code: re.Match[str]) -> str:
        if key := key_for(code[1]):
            return f"{code[1]} ({key})"
        return _("“{word}”", word=code[1])

    return _CODE.sub(named, template)


def _filled(template: str, values: dict[str, object]) -> str:
    filled = ""
    for text, key, _spec, _conversion in Formatter().parse(template):
        filled += "".join(inflected(text, key, str(values[key]), not filled)) if key else text
    return filled


def inflected(before: str, key: str, value: str, opens: bool) -> tuple[str, str]:
    """A name and the words before it, as they read together: « à Le gardien » is « au gardien »."""
    if key not in _NAMING:
        return before, value
    if opens and not before:
        return before, value[:1].upper() + value[1:]
    if current() != "fr" or not (last := re.search(r"(\w+|[,:]) $", before)):
        return before, value
    article, stem = _ARTICLE.match(value), before[: last.start()]
    if article and (merged := _MERGED.get((last[1], article[0].lower()))):
        return stem + merged, value[article.end() :]
    if article:
        return before, value[0].lower() + value[1:]
    if last[1] in ("de", "que") and _VOWEL.match(fold(value)):
        return f"{stem}{last[1][:-1]}’", value
    return before, value


def colon() -> str:
    return "\N{NO-BREAK SPACE}: " if current() == "fr" else ": "


def percent(chance: float) -> str:
    """A chance as a percentage, never 0% or 100% when it is only nearly so."""
    number, sign = round(100 * chance), "\u00a0%" if current() == "fr" else "%"
    if number == 0 and chance > 1e-12:
        return f"<1{sign}"
    return f">99{sign}" if number == 100 and chance < 1 - 1e-12 else f"{number}{sign}"


def decimal(number: float) -> str:
    return f"{number:.1f}".replace(".", "," if current() == "fr" else ".")


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")
