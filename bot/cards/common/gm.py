"""A GM's direct changes, and the log with what takes it back."""

from bot.cards import Message, Page, Row, Section, card, card_line, listing, notice
from bot.commands.common import gm, history
from rules.wording import series


@card
def _stat_set(result: gm.StatSet) -> Message:
    stat = f"{result.stat} with {result.weapon}" if result.weapon else result.stat
    return notice(f"{result.who}'s {stat}: {result.old} → {result.new}.")


@card
def _awarded(result: gm.Awarded) -> Message:
    rows = [Row(name, f"{had} → {had + result.points} {result.unit}") for name, had in result.had]
    return notice(f"{result.points} {result.unit} for {series(row.label for row in rows)}.", rows)


@card
def _house_rules(result: gm.HouseRulesShown) -> Message:
    rows = [Row(rule, result.house.explained(rule)) for rule in type(result.house).model_fields]
    line = f"{result.campaign} has {len(rows)} house rules. Their defaults are Trusty's, not the book's."
    return listing(line, "House rules", [Section("", rows)], Page(result.page, "gm rule"))


@card
def _house_rule(result: gm.HouseRuleShown) -> Message:
    house, name = result.house, result.name
    if result.was is None:
        return notice(f"{name} is {house.explained(name)}")
    return notice(f"House rule {name}: {result.was} → {house.shown(name)}.", [house.explained(name)])


@card
def _log(result: history.Log) -> Message:
    def row(entry: history.LogRow) -> Row:
        text = " ".join([*entry.public, *([f"🔒 {entry.secret}"] if entry.secret else [])])
        return Row("", text, struck=not entry.live, at=entry.at, narration=entry.narration)

    sections = [Section("", [row(entry) for entry in result.rows] or ["Nothing yet."])]
    return listing(f"The log of {result.campaign}, newest first.", "Log", sections, Page(result.page, "log"))


@card
def _undone(result: history.Undone) -> Message:
    return notice(f"Undone: {result.lines[0]}", result.lines[1:])


card_line(gm.HealthChanged, lambda r: f"{r.who} is {r.health}.")
card_line(history.FixUndone, lambda r: f"The fix is undone, and this stands again: {' '.join(r.standing)}")
card_line(history.Restated, lambda r: r.line)
