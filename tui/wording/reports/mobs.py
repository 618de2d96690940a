"""What a story calls the copies of one sheet. Sheets give no plurals, and a wrong one is ugly."""

import re
from collections.abc import Iterable

from tui.wording.arrivals import unnumbered
from tui.wording.language import _, current
from tui.wording.reports.prose import spelled

_COMPLEMENT = re.compile(r"(?= (?:de|du|des|à|au|aux|en|of) | d['’])")
_IS_A_PLURAL = re.compile(r".*([a-ru-z]s|[aeo]ux)")  # or as good as one
_TAKES_AN_S = re.compile(  # in both languages
    r"(?i)(?!.*(man|al|ail|child|dead|folk|[ou]se|fe|sheep|deer)$)\w+[b-egk-np-rté]"
)


def _of_a_word(word: str) -> str:
    if _IS_A_PLURAL.fullmatch(word):
        return word
    return f"{word}x" if word.endswith("eau") else f"{word}s" if _TAKES_AN_S.fullmatch(word) else ""


def plural(name: str) -> str:
    """Empty if it is not sure. It knows `Homme de main`, `Garde noir` and `Giant rat`."""
    head, *rest = _COMPLEMENT.split(name, maxsplit=1)
    *first, last = head.split(" ")
    words = [*(map(_of_a_word, first) if current() == "fr" else first), _of_a_word(last)]
    return "".join([" ".join(words), *rest]) if all(words) else ""


def counted(name: str, n: int) -> str:
    return name if n == 1 else f"{spelled(n)} {plural(name)}" if plural(name) else f"{name} ×{n}"


def all_of(name: str, n: int) -> str:
    return _("the {mob}", mob=plural(name)) if n > 1 and plural(name) else counted(name, n)


def some_of(name: str, some: int, n: int) -> str:
    """`some` is more than one."""
    if not plural(name):
        return counted(name, some)
    if some == n:
        return _("the {mob}", mob=counted(name, n))
    return _("{some} of the {mob}", some=spelled(some), mob=counted(name, n))


def as_one(names: Iterable[tuple[str, bool]]) -> list[str]:
    """Each with whether it is a copy's. Those of one sheet are counted together."""
    sizes: dict[tuple[str, bool], int] = {}
    for name, is_a_copy in dict.fromkeys(names):
        key = unnumbered(name) if is_a_copy else name, is_a_copy
        sizes[key] = sizes.get(key, 0) + 1
    return [counted(name, n) for (name, _is_a_copy), n in sizes.items()]
