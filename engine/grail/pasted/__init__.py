"""A Servant's or a Master's sheet, as Fate's players write them."""

import re

from engine.grail.pasted.known import is_known
from engine.grail.pasted.labels import LABELS, SMALL_WORDS, respelt
from engine.grail.pasted.skills import (
    LETTER,
    RANK,
    GrailPastedSkill,
    is_a_title,
    is_capitalised,
    is_named_before_its_text,
)
from engine.grail.ranks import Rank
from engine.grail.rules import GrailRules
from engine.grail.sheet import KINDS, MAGIC, STATS, TESTABLE
from engine.messages import GameWord, Message
from engine.names import fold, shorten
from engine.pasting import brackets
from engine.pasting.labels import Piece
from engine.pasting.sheet import PastedSheet

_VALUE = re.compile(rf"[(\[]?\s?(?:{RANK}|(?P<number>\d{{1,9}})(?![\w%]|[.,]\d| ?%))\s?[)\]]?")
_SECOND = re.compile(
    rf"\s*(?:(?:[(\[/~→]|-?>|or |ou |to |à )\s*(?:{LETTER})"
    rf"|(?:[-–—,|]\s*(?:{LETTER})\s*){{1,9}}$|[/~]\s*\d)"
)
# Among the parameters, a Noble Phantasm has only a rank or two, as in `C (A+)`.
_NO_NAME = re.compile(rf"{_VALUE.pattern}\s*(?:$|[^\w\s]|(?:or|ou|to|à) {LETTER})")
_NEXT_SKILL = re.compile(
    rf"(?<=[.;!])\s+(?=[A-ZÀ-Ý](?:[^:.;]{{0,40}}?(?:[ (\[](?:{LETTER}|_+)[)\]]?\s?[:–—-]"
    rf"|: {LETTER})|[^\W\d]+(?: [A-ZÀ-Ý][^\W\d]+){{0,2}} {LETTER}(?: [A-ZÀ-Ý]|$)))"
)
_NEXT_ITEM = re.compile(r"[,;•]| / ")
_PROSE = re.compile(rf"\.\s|:\s(?!{LETTER}(?:$|[,;]| /))")
_OPENS_A_LIST = re.compile(r" [a-zà-ÿ]+ [a-zà-ÿ]+ ?:$")  # the end of a sentence, and no heading
_A_RANK = re.compile(rf"(?i:ran[gk])\s?:?\s?{LETTER}")
_NOBODY = re.compile(
    r"(?:none|no one|nobody|unknown|n/a|tb[ad]|aucun|personne|inconnu|à venir)e?\b", re.I
)
_CLASSES = "saber|archer|lancer|rider|caster|assassin|berserker|ruler|avenger|shielder|foreigner"
_CLASS_LINE = re.compile(
    rf"(?:servant\W*)?({_CLASSES})(?:\W*(?:class|servant)| \([^\x00-\u024f]+\))?", re.IGNORECASE
)
_CLASS_AND_NAME = re.compile(rf"({_CLASSES})(?: [-–—|]| ?:) (.+)", re.IGNORECASE)
_SEALS = re.compile(r"(\d)(?:/\d)?(?:$|[, (])")
_AND = re.compile(r"^,? ?(?:and|et)$")
_GAUGE = re.compile(r"^[\u2580-\u27bf ]+")  # stars or blocks that picture the rank after them
_ABOVE_THE_SCALE = 4  # EX++++
_BONUSES = ("armour", "weapon", "riding", "legend")
_NO_PIECE = Piece("", "", "")


def read(lines: list[str], rules: GrailRules) -> PastedSheet:
    lines = list(map(respelt, lines))
    if lines and (title := _CLASS_AND_NAME.fullmatch(lines[0])):
        lines[:1] = title[2], title[1]
    reader, pieces = _ServantReader(rules), list(LABELS.pieces(lines))
    around = [_NO_PIECE, *pieces, _NO_PIECE]
    for piece, before, after in zip(pieces, around, around[2:], strict=False):
        reader.take(piece, before, after)
    reader.settle_skills()
    reader.settle_servants()
    found = reader.found
    found.conclude(next(iter(lines), ""))
    reader.settle_kind()
    stats = found.values.get("stats", {})
    found.lacking = [
        ("stats", s) for s in STATS if s not in stats and not (s in MAGIC and "magic" in stats)
    ]
    return found


class _ServantReader:
    def __init__(self, rules: GrailRules) -> None:
        self.rules, self.found = rules, PastedSheet(LABELS.words | SMALL_WORDS)
        self.section = ""
        self.are_unranked = True  # the skills so far, so that `Name: text` begins another
        self.is_in_a_sublist = False  # whose bullets are part of a skill's text
        self.servants: list[Piece] = []
        self.skills: list[GrailPastedSkill] = []
        self.skill: GrailPastedSkill | None = None  # the one that a description would be about

    def take(self, piece: Piece, before: Piece, after: Piece) -> None:
        key, among_skills = piece.key, self.section in ("skills", "phantasm")
        if not before.is_bulleted:
            is_a_guess = self.skill is not None and not self.skill.is_known
            self.is_in_a_sublist = is_a_guess and bool(_OPENS_A_LIST.search(before.text))
        if key in ("stats", "skills", "phantasm", "story"):
            self._begin(piece)
        elif key == "name" and among_skills:
            self._add(piece.value, piece.text, is_sure=True)
            self.are_unranked = False  # its other facts have labels too
        elif key in ("rank", "text") or (key == "kind" and self.skill is not None):
            self._describe(piece.value if key == "text" else piece.text, piece.text)
        elif key in TESTABLE.synonyms or key in _BONUSES:
            self._rank(piece)
        elif not key and piece.is_bulleted and self.is_in_a_sublist:
            self._describe(piece.text, piece.text)
        elif not key:
            self._unlabelled(piece, self._names_a_skill(piece.text, before, after))
        elif not self.found.take_common(piece):
            self._role(piece)

    def _begin(self, piece: Piece) -> None:
        self.section, self.skill = piece.key, None
        if piece.key == "story":
            self.found.leave(piece.text)
        elif piece.key == "stats" or not piece.value:
            self.found.leave(piece.value)
        elif piece.key == "skills":
            gap = _NEXT_SKILL if _PROSE.search(brackets.masked(piece.value)) else _NEXT_ITEM
            for each in brackets.split(gap, piece.value):
                self._add(each, each, is_sure=True)
        elif not re.search(r"\w", piece.value):
            self.found.unusable("phantasm", piece)
            self.section = ""
        elif _NO_NAME.match(piece.value) or _NOBODY.fullmatch(piece.value):
            self.found.leave(piece.text)
            self.section = ""
        elif not self._add_all_ranked(piece.value):
            self._add(piece.value, piece.text, is_sure=True)

    def _role(self, piece: Piece) -> None:
        found, key, value = self.found, piece.key, piece.value
        value = value if "(" in value[:-1] else re.sub(r"\W{1,20}$", "", value)
        if key in ("servant", "spirit"):  # who they are or, for a Master, whom they command
            self.servants.append(piece)
            return
        is_blank = not re.search(r"\w", value) or _NOBODY.match(value)
        if is_blank or (key == "kind" and not KINDS.find(value)):
            found.leave(piece.text)
        elif key == "home":
            found.put((key,), re.findall(r"\w(?:[^,;()\[\]]*\w)?", value), piece.text)
        elif key == "seals" and (seals := _SEALS.match(value)):
            found.put((key,), int(seals[1]), piece.text)
            found.leave(piece.text if value != seals[1] else "")
        else:
            found.put((key,), value, piece.text)

    def settle_servants(self) -> None:
        values = self.found.values
        is_master = "seals" in values or KINDS.find(values.get("kind", "")) == "master"
        for piece in self.servants:
            key = "true name" if piece.key == "spirit" else "name"
            is_no_name = _VALUE.fullmatch(piece.value) or _NOBODY.match(piece.value)
            if is_master or is_no_name or (key == "true name" and key in values):
                self.found.leave(piece.text)
            elif _CLASS_LINE.fullmatch(piece.value.rstrip(".")):
                self._role(piece._replace(key="class"))
            else:
                self.found.take_common(piece._replace(key=key))

    def _rank(self, piece: Piece) -> None:
        self.skill = None
        key, typed = piece.key, _GAUGE.sub("", piece.value)
        value = _VALUE.match(typed.upper() if len(typed.rstrip("+-. ")) <= 2 else typed)
        rest = _AND.sub("", typed[value.end() :]) if value else ""
        if not value and key in _BONUSES:  # such as `Weapon: a long spear`
            self.found.leave(piece.text)
        elif not value or _SECOND.match(rest) or not self._is_on_the_scale(value["number"]):
            self.found.unusable(key, piece)
        elif value["rank"] and re.match(r"\s*[a-zà-ÿ]", rest) and value["rank"] == "A":
            self.found.unusable(key, piece)  # as likely an article as a rank
        else:
            rank = int(value["number"]) if value["number"] else value["rank"].replace(" ", "")
            self.found.put((key,) if key in _BONUSES else ("stats", key), rank, piece.text)
            for each in brackets.split(_NEXT_SKILL, rest)[1:] if self.section == "skills" else ():
                self._add(each, each, is_sure=False)
                piece = piece._replace(text=piece.text.replace(each, ""))
            is_in_a_list = self.section == "skills" and _NEXT_ITEM.match(rest)
            if re.search(r"\w", rest) and not (is_in_a_list and self._add_all_ranked(rest)):
                self.found.leave(piece.text)

    def _is_on_the_scale(self, number: str | None) -> bool:
        most = Rank(self.rules).read("S") + _ABOVE_THE_SCALE
        return number is None or 0 < int(number) <= most

    def _names_a_skill(self, text: str, before: Piece, after: Piece) -> bool:
        """Whether a line with no rank is a skill's name, by its shape and the lines around it."""
        if self.section == "story" or _CLASS_LINE.fullmatch(text) or not is_a_title(text):
            return False
        if self.skill and self.skill.key == "phantasm" and is_a_title(before.value):
            return bool(self.skill.rank) and after.key == "rank"  # or else it is a subtitle
        if after.key == "rank":
            return bool(self.section or self.found.values)  # the first line is the sheet's title
        stands_apart = before.key == self.section or before.text.endswith((".", "!"))
        return self.section in ("skills", "phantasm") and (stands_apart or is_capitalised(text))

    def _unlabelled(self, piece: Piece, is_a_name: bool) -> None:
        if found := _CLASS_LINE.fullmatch(piece.text):
            self.found.put(("class",), found[1], piece.text)
            self.found.guess(("class",), found[1])
        elif fold(piece.text) == "master" and not self.found.values:
            self.found.put(("kind",), "master", piece.text)
        elif is_a_name or self.section in ("skills", "phantasm"):
            is_sure = is_a_name or piece.is_bulleted or self._begins_a_skill(piece.text)
            if not self._add_all_ranked(piece.text):
                for each in brackets.split(_NEXT_SKILL, piece.text):
                    self._add(each, each, is_sure)
        else:
            skill, self.skill = self._blank().ranked(piece.text), None
            # With no text, `Charisma: B` may well be one of a forum's own characteristics.
            is_a_skill = skill and (" " in skill.lines[0] or (skill.is_known and " " in skill.name))
            if skill and is_a_skill and self.section != "story":
                self.skills.append(skill)
            else:
                self.found.leave(piece.text)

    def _begins_a_skill(self, text: str) -> bool:
        if self.section == "phantasm":
            return self.skill is None
        # A known skill is not shown as a guess, so it must not take in the next one.
        may_follow = self.are_unranked or not self.skill or self.skill.is_known
        return is_named_before_its_text(text) and (
            may_follow or is_known(re.split(":| [–—-] ", text)[0])
        )

    def _blank(self) -> GrailPastedSkill:
        key = "phantasm" if self.section == "phantasm" else "skills"
        return GrailPastedSkill(key, "", [], self.rules)

    def _add_all_ranked(self, text: str) -> bool:
        """Read a list such as `Runes B, Verse A`. False if any of its items has no rank."""
        items = brackets.split(_NEXT_ITEM, text)
        if not _NEXT_ITEM.search(text) or not all(map(self._blank().ranked, items)):
            return False
        for each in items:
            self._add(each, each, is_sure=True)
        return True

    def _add(self, text: str, as_pasted: str, is_sure: bool) -> None:
        """Without a rank, a line is a skill only if a bullet or a label says so."""
        ranked = self._blank().ranked(text)
        if not (skill := ranked or (is_sure and self._blank().named(text))):
            if self.skill and _A_RANK.search(text):
                doubt = Message(
                    "“{text}” may be another skill: it is kept in the text of {name}.",
                    text=shorten(text),
                    name=self.skill.name,
                )
                self.found.doubts.append(doubt)
            self._describe(text, as_pasted)
            return
        self.are_unranked &= not ranked
        self.skill = skill
        self.skills.append(skill)

    def _describe(self, text: str, as_pasted: str) -> None:
        if self.skill is None:
            self.found.leave(as_pasted)
        elif text:
            self.skill.lines.append(text)

    def settle_skills(self) -> None:
        """Sheets list riding and magic resistance as skills, where the game has a value."""
        skills = []
        for skill in sorted(self.skills, key=lambda skill: skill.key):
            key = LABELS.key_of(skill.name.partition("(")[0])
            if key in ("riding", "antimagic") and skill.rank:
                text = " ".join([skill.name, *skill.lines])
                self._rank(Piece(key, skill.rank, text))
                self.found.leave(text if len(skill.lines) > 1 else "")
            else:
                skills.append(skill)
        self.found.take_skills(skills)
        for skill in skills:
            has_one_rank = skill.rank and not _SECOND.match(skill.lines[0].partition(")")[2])
            if skill.is_known and not has_one_rank:
                unranked = Message(
                    "{name} has no sure rank, and counts as {rank}.",
                    name=skill.name,
                    rank=skill.rank or self.rules.missing_rank,
                )
                self.found.doubts.append(unranked)

    def settle_kind(self) -> None:
        found, values = self.found, self.found.values
        if "class" in values and not re.search(f"(?i){_CLASSES}|master", values["class"]):
            found.guess(("class",), values["class"])
        if "kind" in values:
            return
        if values.keys() & {"class", "phantasm", "master"}:
            values["kind"] = "master" if fold(values.get("class", "")) == "master" else "servant"
            if "class" not in values or ("class",) in found.guesses:
                found.guess(("kind",), GameWord(values["kind"]))
        elif "seals" in values:
            values["kind"] = "master"
        else:
            found.guesses["kind",] = Message("Nothing says whether this is a Servant or a Master.")
