"""A GM's direct changes, and the log with what takes it back."""

from collections.abc import Iterator, Sequence

from bot.cards import Message, Page, Row, Section, card, card_line, kit, listing, notice
from bot.commands.common import gm, history
from bot.commands.differences import Restored
from rules.wording import in_words, sentence_case, series

LOG_LINES = 12


@card
def _stat_set(result: gm.StatSet) -> Message:
    stat = in_words(result.stat) + (f" with {result.weapon}" if result.weapon else "")
    return notice(f"{result.who}'s {stat}: {result.old} → {result.new}.")


@card
def _awarded(result: gm.Awarded) -> Message:
    rows = [[name, str(had), str(had + result.points)] for name, had in result.had]
    line = f"{result.points} {result.unit} for {series(name for name, _ in result.had)}."
    return notice(line, [kit.columns([["", "Was", "Now"], *rows[:30]], numbers=True)])


@card
def _house_rules(result: gm.HouseRulesShown) -> Message:
    house, ours = result.house, result.house.recommended()
    changed = [rule for rule in type(house).model_fields if house.shown(rule) != ours.shown(rule)]
    groups = {
        "Changed here": changed,
        "Trusty's defaults": [one for one in type(house).model_fields if one not in changed],
    }
    sections = [
        Section(
            title, [kit.columns([[sentence_case(in_words(rule)), house.shown(rule)] for rule in rules], numbers=True)]
        )
        for title, rules in groups.items()
        if rules
    ]
    line = f"{result.campaign} has {len(type(house).model_fields)} house rules. None of them is the book's."
    return listing(line, "", sections)


@card
def _house_rule(result: gm.HouseRuleShown) -> Message:
    house, name = result.house, result.name
    meaning = [f"{house.description(name)}.", f"Trusty's default is {house.recommended().shown(name)}."]
    change = f" is {house.shown(name)}" if result.was is None else f": {result.was} → {house.shown(name)}"
    return notice(f"The house rule {in_words(name)}{change}.", meaning)


@card
def _log(result: history.Log) -> Message:
    def row(entry: history.LogRow) -> Row:
        text = " ".join([*entry.public, *([f"🔒 {entry.secret}"] if entry.secret else [])])
        return Row("", text, struck=not entry.live, at=entry.at, narration=entry.narration)

    sections = [Section("", [row(entry) for entry in result.rows] or ["Nothing yet."])]
    return listing(f"The log of {result.campaign}, newest first.", "", sections, Page(result.page, "log"), LOG_LINES)


def _came_back(restored: Sequence[Restored]) -> Iterator[Row]:
    for one in restored:
        parts = [f"{in_words(what)} {old} → {new}".strip() for what, old, new in one.numbers]
        parts += [*(f"{name} is back" for name in one.back), *(f"{name} is gone" for name in one.gone)]
        yield Row(one.name, {"back": "is back", "gone": "is gone", "changed": series(parts)}[one.how])


@card
def _undone(result: history.Undone) -> Message:
    return notice(f"Undone: {result.lines[0]}", [*result.lines[1:], *_came_back(result.restored)])


card_line(gm.HealthChanged, lambda r: f"{r.who} is {r.health}.")
card_line(history.FixUndone, lambda r: f"The fix is undone, and this stands again: {' '.join(r.standing)}")
card_line(history.Restated, lambda r: r.line)
