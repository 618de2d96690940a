"""Free dice in the notation that players know: `2d6+3`, `d%`, `4d6kh3`, `1d10!`, `2d6+agility`."""

import operator
import re
from collections.abc import Callable

from engine import limits
from engine.messages import Refusal
from engine.names import shorten

_TOKEN = re.compile(
    r"""\s*(?:
        (?P<dice>(?P<count>[0-9]*)\ *d(?P<sides>[0-9]+|%)(?P<explode>!?)
            (?:(?P<keep>k[hl]?|d[hl]|d(?=[0-9]))(?P<kept>[0-9]*))?(?P<explode_late>!?)(?![\w!]))
      | (?P<number>[0-9]+(?!\w))
      | (?P<word>[^\W\d][\w'’\u0300-\u036f]*)
      | (?P<sign>[-+*/()])
    )""",
    re.VERBOSE | re.IGNORECASE,
)
_FACES = re.compile(r"[^\s(-]+ \[[^]]*\]")
_SIGNS = str.maketrans("−×÷", "-*/")
_OPERATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.floordiv}
_LARGEST = 10**15  # well inside what TOML and JSON readers hold exactly

Result = tuple[int, str]


def evaluate(
    expression: str, draw: Callable[[int], int], number: Callable[[str], int | None]
) -> tuple[int, str, str]:
    """The total, the expression with every face shown, and any words after it as a label.

    Division rounds down.
    """
    if len(expression) > limits.LINE:
        raise Refusal("This is longer than the limit of {most} characters.", most=limits.LINE)
    expression = expression.strip()
    parser = _Parser(expression.translate(_SIGNS), draw, number)
    total, expansion = parser.sum()
    rest, token = expression[parser.at :], _TOKEN.match(parser.text, parser.at)
    if rest and not (rest[0].isspace() and token and token["word"]):
        raise parser.syntax_error()
    return total, expansion, rest.strip()


def dice_in(expansion: str) -> tuple[list[str], int, bool]:
    """Its dice, the sum of the faces that count, and whether it also names a number of a sheet."""
    found = _FACES.findall(expansion)
    counted = (re.sub(r"\(.*?\)", "", each.partition("[")[2]) for each in found)
    has_names = any(map(str.isalpha, _FACES.sub("", expansion)))
    return found, sum(int(n) for each in counted for n in re.findall(r"\d+", each)), has_names


def _whole(digits: str, most: int, refusal: Refusal) -> int:
    digits = digits.lstrip("0") or "0"
    if len(digits) > len(str(most)) or int(digits) > most:
        raise refusal
    return int(digits)


class _Parser:
    def __init__(
        self, text: str, draw: Callable[[int], int], number: Callable[[str], int | None]
    ) -> None:
        self.text = text
        self.at = 0
        self._draw = draw
        self._number = number
        self._depth = 0
        self._thrown = 0

    def syntax_error(self) -> Refusal:
        if rest := self.text[self.at :].strip():
            return Refusal("“{text}” is not dice notation: try 2d6+3.", text=shorten(rest))
        return Refusal("The expression stops short: try 2d6+3.")

    def _sign(self, signs: str) -> str | None:
        token = _TOKEN.match(self.text, self.at)
        if not token or not token["sign"] or token["sign"] not in signs:
            return None
        self.at = token.end()
        return token["sign"]

    def sum(self) -> Result:
        return self._chain("+-", self._product)

    def _product(self) -> Result:
        return self._chain("*/", self._signed)

    def _chain(self, signs: str, operand: Callable[[], Result]) -> Result:
        total, text = operand()
        while sign := self._sign(signs):
            value, shown = operand()
            if sign == "/" and not value:
                raise Refusal("This divides by zero.")
            total, text = _OPERATIONS[sign](total, value), f"{text} {sign} {shown}"
            if abs(total) > _LARGEST:
                raise Refusal("The result is past the limit of {most}.", most=_LARGEST)
        return total, text

    def _signed(self) -> Result:
        sign = self._sign("+-")
        value, text = self._atom()
        return (-value, f"-{text}") if sign == "-" else (value, text)

    def _atom(self) -> Result:
        if self._sign("("):
            return self._bracket()
        token = _TOKEN.match(self.text, self.at)
        if not token or token["sign"]:
            raise self.syntax_error()
        self.at = token.end()
        if token["dice"]:
            return self._dice(token)
        if token["number"]:
            big = Refusal("The number must be from {least} to {most}.", least=0, most=limits.NUMBER)
            return (value := _whole(token["number"], limits.NUMBER, big)), str(value)
        if (known := self._number(token["word"])) is None:
            raise Refusal(
                "“{word}” is neither dice nor a number of whoever rolls: check it, or add by=NAME.",
                word=shorten(token["word"]),
            )
        return known, f"{token['word']} {known}"

    def _bracket(self) -> Result:
        self._depth += 1
        if self._depth > limits.NESTING:
            raise Refusal("Brackets nest at most {most} deep.", most=limits.NESTING)
        value, text = self.sum()
        if not self._sign(")"):
            raise Refusal("A bracket is left open: close it.")
        self._depth -= 1
        return value, f"({text})"

    def _dice(self, token: re.Match[str]) -> Result:
        too_many = Refusal(
            "An expression rolls at most {most} dice, rerolls included.", most=limits.DICE
        )
        odd_die = Refusal("A die has from 1 to {most} sides.", most=limits.SIDES)
        count = _whole(token["count"] or "1", limits.DICE, too_many)
        sides = 100 if token["sides"] == "%" else _whole(token["sides"], limits.SIDES, odd_die)
        explodes = bool(token["explode"] or token["explode_late"])
        if not sides:
            raise odd_die
        if explodes and sides == 1:
            raise Refusal("A d1 would explode for ever: leave out the “!”.")
        dice: list[list[int]] = []
        for _ in range(count):
            faces: list[int] = []
            dice.append(faces)
            while not faces or (explodes and faces[-1] == sides):
                self._thrown += 1
                if self._thrown > limits.DICE:
                    raise too_many
                faces.append(self._draw(sides))
        rule = (token["keep"] or "").lower()
        number = _whole(token["kept"] or "1", limits.DICE, too_many)
        kept = _kept(dice, "dl" if rule == "d" else rule, number)
        shown = ["!".join(map(str, faces)) for faces in dice]
        listed = " ".join(text if i in kept else f"({text})" for i, text in enumerate(shown))
        name = token["dice"].lower().replace(" ", "")
        return sum(sum(dice[i]) for i in kept), f"{name} [{listed}]"


def _kept(dice: list[list[int]], rule: str, number: int) -> set[int]:
    """The places of the dice that count, under keep or drop, highest or lowest."""
    if not rule:
        return set(range(len(dice)))
    if number > len(dice):
        raise Refusal("Only {count} dice are there to keep or drop.", count=len(dice))
    ranked = sorted(range(len(dice)), key=lambda i: sum(dice[i]), reverse=not rule.endswith("l"))
    return set(ranked[:number] if rule.startswith("k") else ranked[number:])
