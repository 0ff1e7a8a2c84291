"""Dice notation as people type it, read into a tree. Every limit is checked here, before any die is rolled."""

import re
from typing import NamedTuple, NoReturn

from rules import names
from rules.limits import Limit
from rules.refusal import Refusal
from rules.wording import quoted

LENGTH = Limit(200, "characters in a roll", "Shorten it.")
DICE = Limit(1000, "dice in a roll", "Roll fewer.")
SIDES = Limit(10_000, "sides on a die", "Use a smaller die.")
DEPTH = Limit(10, "brackets inside one another", "Use fewer.")

# One character for one, so that a position means the same in what was typed. NFKC would also read 6² as 62.
_ASCII = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)} | str.maketrans("−–—‐‑‒―➖➕×✖", "--------+**")
_EMOJI_STYLE = "\ufe0f"
_FLAGS = re.IGNORECASE | re.ASCII
# A d that starts a word, as in "5 damage", is no die, unless a keep or a drop follows it, as in 4Dkh3.
_DICE = re.compile(r"(?P<count>[0-9]*) *d(?=[^a-z]|$|(?:k[hl]?|d[hl])(?![a-z]))(?: *(?P<sides>[0-9]+|%))?", _FLAGS)
_NUMBER = re.compile(r"[0-9]+")
_EXPLODE = re.compile(r" *!")
_SELECT = re.compile(r" *(?P<how>k[hl]?|d[hl])(?![a-z])(?: *(?P<count>[0-9]+))?", _FLAGS)
_MORE_ARITHMETIC = re.compile(r"[0-9()!%/÷^=<>]|[xd] *[0-9]|([kd][hl]?|r[roa]?|e|mi|ma)[<>=]?[0-9]", _FLAGS)


class Throw(NamedTuple):
    """Dice of one kind, such as `4d6kh3`."""

    text: str
    number: int
    sides: int
    explodes: bool = False
    select: str = ""
    """`kh`, `kl`, `dh`, `dl` or nothing."""
    selected: int = 1


class Sum(NamedTuple):
    terms: list[tuple[int, "Node"]]
    """Each with its sign."""


class Product(NamedTuple):
    factors: list["Node"]


Node = int | Throw | Sum | Product


class Expression(NamedTuple):
    root: Node
    text: str
    comment: str


def parse(typed: str) -> Expression:
    LENGTH.check(len(typed))
    return _Parser(names.one_line(typed.replace(_EMOJI_STYLE, ""))).read()


class _Parser:
    def __init__(self, typed: str) -> None:
        self._typed, self._text = typed, typed.translate(_ASCII)
        self._at = self._dice = 0

    def read(self) -> Expression:
        root = self._sum(depth=0)
        end, rest = self._at, self._text[self._at :]
        if rest and (rest[0] not in " #" or _MORE_ARITHMETIC.match(rest.lstrip())):
            self._fail("+, - or *, or a space and a comment")
        comment = self._typed[end:].strip()
        return Expression(
            root, self._text[:end].lower(), comment[1:].strip() if rest.lstrip().startswith("#") else comment
        )

    def _symbol(self, symbols: str) -> str:
        """Take the next character that is not a space, if it is one of these."""
        ahead = self._text[self._at :].lstrip(" ")
        if not ahead or ahead[0] not in symbols:
            return ""
        self._at = len(self._text) - len(ahead) + 1
        return ahead[0]

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if match := pattern.match(self._text, self._at):
            self._at = match.end()
        return match

    def _fail(self, wanted: str) -> NoReturn:
        rest = self._typed[self._at :].strip()
        where = f"at {quoted(rest)}" if rest else "at the end"
        raise Refusal(f"I expected {wanted} {where}. Rolls look like 2d6+3, 4d6kh3, d% or 3d6! fire.")

    def _sum(self, depth: int) -> Node:
        terms = [(1, self._product(depth))]
        while sign := self._symbol("+-"):
            terms.append((-1 if sign == "-" else 1, self._product(depth)))
        return Sum(terms)

    def _product(self, depth: int) -> Node:
        factors = [self._signed(depth)]
        while self._symbol("*"):
            factors.append(self._signed(depth))
        return Product(factors)

    def _signed(self, depth: int) -> Node:
        sign = 1
        while symbol := self._symbol("+-"):
            sign *= -1 if symbol == "-" else 1
        return Sum([(sign, self._atom(depth))])

    def _atom(self, depth: int) -> Node:
        if self._symbol("("):
            DEPTH.check(depth + 1)
            inner = self._sum(depth + 1)
            if not self._symbol(")"):
                self._fail("a closing bracket")
            return inner
        start = self._at = self._at + self._text.startswith(" ", self._at)
        if (dice := self._take(_DICE)) and (dice["count"] or dice["sides"]):
            return self._throw(dice, start)
        self._at = start
        if not (number := self._take(_NUMBER)):
            self._fail("dice or a number")
        return int(number[0])

    def _throw(self, dice: re.Match[str], start: int) -> Throw:
        number, sides = int(dice["count"] or 1), 100 if dice["sides"] == "%" else int(dice["sides"] or 6)
        self._dice += number
        DICE.check(self._dice)
        SIDES.check(sides)
        if not number or not sides:
            raise Refusal("A roll needs at least 1 die, and a die at least 1 side.", "Try 2d6.")
        explodes, select = self._take(_EXPLODE), self._take(_SELECT)
        explodes = explodes or self._take(_EXPLODE)
        if explodes and sides == 1:
            raise Refusal("A d1 always shows its maximum, so it would explode for ever. Leave the ! out.")
        text = self._text[start : self._at].lower().replace(" ", "")
        how = select["how"].lower().ljust(2, "h") if select else ""
        return Throw(text, number, sides, bool(explodes), how, int(select["count"] or 1) if select else 1)
