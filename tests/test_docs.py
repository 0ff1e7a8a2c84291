"""The manual says what the code does."""

from pathlib import Path

from rules import d6
from rules.cybercore import HouseRules
from rules.cybercore.tricks.table import TRICKS

ROOT = Path(__file__).parent.parent


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def test_the_rules_page_has_every_trick_with_the_books_part_and_ours():
    rows = {line.split("|")[1].strip(" ◇"): line for line in page("cybercore.md").splitlines() if line.startswith("| ")}
    for trick in TRICKS.values():
        row = rows[trick.name]
        assert f"| {trick.sp} |" in row and f"| {trick.book} | {trick.our_defaults(HouseRules())}" in row
        assert (f"{trick.name} ◇" in row) != trick.book_name


def test_the_rules_page_has_every_house_rule_with_its_default():
    for house in (HouseRules(), d6.HouseRules()):
        for name in type(house).model_fields:
            assert f"| `{name}` | {house.shown(name)} |" in page("cybercore.md") + page("d6.md")
