"""Die codes such as 3D+1. A code is kept as a number of pips, three to the die."""

import re
from typing import Annotated

from pydantic import BeforeValidator, Field, PlainSerializer

from rules import names
from rules.refusal import Refusal
from rules.wording import quoted

DIE = 3
MOST_DICE = 60

_CODE = re.compile(r"(?:(?P<dice>[+-]?[0-9]{1,3})d6?)?(?P<pips>[+-][0-9]{1,3})?")


def parse_code(typed: str) -> int:
    """The pips in `3D+1`, `3d + 1`, `3D6+1`, `+2` or `-1D`."""
    text = names.key(typed)
    match = _CODE.fullmatch("0d" if text == "0" else text)
    if not text or not match or re.search(r"[0-9]\s+[0-9]|[dD]\s+[0-9]", names.plain(typed)):
        raise Refusal(f"{quoted(typed)} is no die code. Write one as 3D, 3D+1, +2 or -1D.")
    pips = DIE * int(match["dice"] or 0) + int(match["pips"] or 0)
    if abs(pips) > MOST_DICE * DIE:
        raise Refusal(f"The limit is {MOST_DICE}D, and {quoted(typed)} is past it.", "Give fewer dice.")
    return pips


def code(pips: int) -> str:
    dice, rest = divmod(abs(pips), DIE)
    sign = "-" if pips < 0 else ""
    return f"{sign}{dice}D" + (f"{sign or '+'}{rest}" if rest else "")


def signed_code(pips: int) -> str:
    """As a modifier: `+2`, `+1D`, `−1D−1`."""
    size = code(abs(pips)).removeprefix("0D+")
    return f"+{size}" if pips >= 0 else "−" + size.replace("+", "−")


def _read(value: object) -> object:
    return parse_code(value) if isinstance(value, str) else value


_AS_TEXT = (BeforeValidator(_read), PlainSerializer(code, when_used="json"))

Code = Annotated[int, Field(ge=-MOST_DICE * DIE, le=MOST_DICE * DIE), *_AS_TEXT]
Rating = Annotated[int, Field(ge=0, le=MOST_DICE * DIE), *_AS_TEXT]
Level = Annotated[int, Field(ge=DIE, le=MOST_DICE * DIE), *_AS_TEXT]


def parse_rating(typed: str, what: str, least: int = 0) -> int:
    if (pips := parse_code(typed)) < least:
        raise Refusal(f"{what} cannot be under {code(least)}, and {quoted(typed)} is.", "Give more.")
    return pips
