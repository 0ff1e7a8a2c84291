"""A session's recap. It is read from the journal, so it leaves out what was undone and what players never saw."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from bot.engine.context import Context
from bot.engine.messages import Gauge, Result, Row, Section
from bot.engine.summary import Familiarized, Rolled, Summary
from bot.store.records import Entry
from rules.wording import count

UNUSUAL_DEVIATIONS = 2


class Luck(NamedTuple):
    dice: int
    average: float
    expected: float
    sides: int

    @property
    def usual_swing(self) -> float:
        """Fair dice land this near their expected average about 19 times in 20."""
        return float(UNUSUAL_DEVIATIONS * ((self.sides**2 - 1) / 12 / self.dice) ** 0.5)


class Bar(NamedTuple):
    name: str
    luck: Luck | None
    score: int


class LogLine(NamedTuple):
    at: int
    text: str
    narration: str | None


@dataclass(frozen=True)
class Recap(Result):
    title: str
    sections: Sequence[Section]
    bars: Sequence[Bar]
    score_name: str
    log: Sequence[LogLine]


@dataclass
class _Evening:
    """One character's session."""

    counts: Counter[str] = field(default_factory=Counter)
    rolls: list[Rolled] = field(default_factory=list)
    weapons: dict[int, Familiarized] = field(default_factory=dict)

    def familiarize(self, gain: Familiarized) -> None:
        self.weapons[gain.weapon] = replace(gain, before=self.weapons.get(gain.weapon, gain).before)

    def luck(self, sides: int) -> Luck | None:
        if not (dice := sum(roll.dice for roll in self.rolls)):
            return None
        return Luck(
            dice, sum(roll.total for roll in self.rolls) / dice, sum(roll.expected for roll in self.rolls) / dice, sides
        )


def recap(ctx: Context, number: int, entries: Sequence[Entry]) -> Recap:
    evenings: defaultdict[int, _Evening] = defaultdict(_Evening)
    log = []
    for entry in entries:
        event = Summary.of(entry)
        if event.public and entry.command != "undo":
            log.append(LogLine(entry.at, " ".join(event.public), entry.narration))
        for roll in event.rolls:
            evenings[roll.who].rolls.append(roll)
        for tally in event.tallies:
            evenings[tally.who].counts.update(tally.counts)
        for gain in event.gains:
            evenings[gain.who].familiarize(gain)
    scored, (one, many) = next(iter(ctx.game.tallies.items()))
    ranked = [(ctx.world[who].name, evening) for who, evening in evenings.items() if who in ctx.world.characters]
    ranked.sort(key=lambda pair: -pair[1].counts[scored])
    bars = [Bar(name, evening.luck(ctx.game.die_sides), evening.counts[scored]) for name, evening in ranked]
    leader = f" {bars[0].name} led with {count(bars[0].score, one, many)}." if bars and bars[0].score else ""
    headline = f"Session {number} ended after {count(len(log), 'action')}.{leader}"
    sections = [Section(name, list(_rows(ctx, evening))) for name, evening in ranked]
    title = f"{ctx.meta.name}, session {number}"
    return Recap(headline, title, sections or [Section("", ["Nobody rolled."])], bars, many, log)


def _rows(ctx: Context, evening: _Evening) -> Iterator[Row | str]:
    scored, *others = ctx.game.tallies
    if counted := [count(n, *ctx.game.tallies[name]) for name in (*others, scored) if (n := evening.counts[name])]:
        yield " · ".join(counted)
    if awarded := evening.counts[unit := ctx.game.points.upper()]:
        yield f"Awarded {awarded} {unit}"
    for gain in evening.weapons.values():
        reached = "".join(
            f", reaching {name}" for name, at in gain.milestones.items() if gain.before < at <= gain.after
        )
        gauge = Gauge(gain.after, gain.cap, list(gain.milestones.values()))
        yield Row(gain.name, f"familiarity {gain.before} → {gain.after}{reached}", gauge)
    if luck := evening.luck(ctx.game.die_sides):
        off = luck.average - luck.expected
        verdict = "ordinary luck" if abs(off) <= luck.usual_swing else f"unusually {'high' if off > 0 else 'low'}"
        typed = sum(roll.dice for roll in evening.rolls if roll.typed)
        rolls = count(luck.dice, f"d{luck.sides} roll") + (f" ({typed} typed in)" if typed else "")
        yield f"{rolls} averaged {luck.average:.1f}, against {luck.expected:.1f} expected: {verdict}"
