"""A skill or a Noble Phantasm in a pasted sheet: its name, its rank and what it does."""

import re
from dataclasses import dataclass, replace
from typing import Any, Self

from engine.grail.pasted import known
from engine.grail.ranks import Rank
from engine.grail.rules import GrailRules
from engine.names import fold
from engine.pasting.skills import PastedSkill, bare

LETTER = r"(?:EX|[A-HS])(?:\s?\+{1,3}|[\-−–]{1,3}(?!\w))?(?![\w'’])"
RANK = rf"(?:(?i:ran[gk])\s?:?\s?)?(?P<rank>{LETTER})(?:[ -](?i:rank))?"
_RANKED = re.compile(
    rf"(?P<name>[^\W\d][^:|()\[\].]{{0,63}}?"
    r"(?: \((?!(?i:ran[gk])\b)[^\W\d]{4}[^\d():,]{0,28}\))?)"
    rf"\s*(?:[:|–—(\[]|\s-|\s)\s*[(\[]?{RANK}\s?[)\]]?"
    r"\s*(?:$|(?:[:|–—.,-]|(?<=[)\]])|(?=[(A-ZÀ-Ý]))\s*(?P<text>.*))"
)
_NAMED = re.compile(r"(?P<name>[^:|(]{1,64}?)\s*(?:$|(?:[:|—]|\s[-–]\s|(?=\())\s*(?P<text>.*))")
_GIVES_A_RANK = re.compile(rf"(?:\((?={LETTER}\))|(?=(?i:ran[gk]))){RANK}")
_SAYS_A_BONUS = re.compile(
    r"(?<![\w+)])\+(?P<number>\d\d?)(?![\w%]| %|[.,]\d)(?P<damage>(?: \w+){0,2} (?:damage|dégâts))?"
)
_TITLE = re.compile(r"[«“\"]? ?[A-ZÀ-Ý][^.:;!?…]{1,62}(?<!,)")
# What a sheet says about a skill, on a line that could pass for the name of another.
_A_FACT = re.compile(
    r"(?:anti\b|(?:passi|acti)(?:f|ve)s?\b ?(?:$|[:(])|(?:range|portée|cost|coût|duration|durée|"
    r"cooldown|upkeep|max\w*\b[^:]*|targets?|cibles?) ?:)",
    re.IGNORECASE,
)
_LINKS = re.compile(r"of|the|an?|and|in|on|from|to|de|du|des|la|le|les|et|à")
_LONGEST_NAME = 7  # words


def is_a_title(line: str) -> bool:
    """Whether a line may be a name alone: it is short, and no sentence."""
    return bool(_TITLE.fullmatch(line)) and not _A_FACT.match(line)


def is_capitalised(title: str) -> bool:
    return not any(
        word.islower() for word in title.partition("(")[0].split() if not _LINKS.fullmatch(word)
    )


def is_named_before_its_text(line: str) -> bool:
    found = re.match(r"([^:(]{2,40}?)(?:: | [–—-] |\([^)]{1,20}\) ?[:–—-] )", line)
    return found is not None and is_a_title(found[1].strip()) and not _A_FACT.match(line)


@dataclass(eq=False)
class GrailPastedSkill(PastedSkill):
    rules: GrailRules

    @property
    def rank(self) -> str:
        given = filter(None, map(_GIVES_A_RANK.match, self.lines))
        return next((each["rank"].replace(" ", "") for each in given), "")

    @property
    def is_known(self) -> bool:
        return self.key == "skills" and known.is_known(self.name)

    def effects(self) -> dict[str, Any]:
        if not self.is_known:
            if said := _SAYS_A_BONUS.search(" ".join(self.lines)):
                return {"damage" if said["damage"] else "bonus": int(said["number"])}
            return {"bonus": self.rank} if self.rank else {}
        rank = Rank(self.rules).read(self.rank or self.rules.missing_rank)
        return known.effects_of(self.name, rank)

    def headed_by(self, line: str) -> Self:
        return self.ranked(line) or self.named(line) or super().headed_by(line)

    def ranked(self, line: str) -> Self | None:
        """The skill that a line names with its rank, if it does."""
        if not (found := _RANKED.fullmatch(line)):
            return None
        text = found["text"] or ""
        for opening, closing in ("()", "[]"):
            if text.count(closing) > text.count(opening):  # it was opened before the rank
                text = text[:-1] if text.endswith(closing) else text.replace(closing, "", 1)
        if line.endswith(f": A {text}") and not known.is_known(found["name"]):
            return self._other(found["name"], f"A {text}")  # as likely an article as a rank
        return self._other(found["name"], f"({found['rank']}) {text}".strip())

    def named(self, line: str) -> Self | None:
        found = _NAMED.fullmatch(line)
        return self._other(found["name"], found["text"]) if found else None

    def _other(self, name: str, text: str | None) -> Self | None:
        name = bare(name)
        if not fold(name) or len(name.split()) > _LONGEST_NAME or re.fullmatch(RANK, name):
            return None
        return replace(self, name=name, lines=[text] if text else [])
