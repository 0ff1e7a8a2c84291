"""A session's start, and its recap: the card, its chart and its log."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime

from bot.cards import Message, Row, Section, card, listing, notice
from bot.cards.common.fights import whose_turn
from bot.cards.layout import bar, row_text
from bot.cards.text import escape, outside_discord
from bot.commands.common.sessions import Evening, Recap, SessionStarted
from bot.engine.messages import Upload
from rules.wording import count

LOG_BYTES = 7 << 20
TALLIES = {
    "attacks": ("attack", "attacks"),
    "hits": ("hit", "hits"),
    "crits": ("crit", "crits"),
    "wounds dealt": ("wound dealt", "wounds dealt"),
    "knock-outs": ("knock-out", "knock-outs"),
    "wounds taken": ("wound taken", "wounds taken"),
    "checks": ("check", "checks"),
    "dealt": ("Hit dealt", "Hits dealt"),
    "passed": ("check passed", "checks passed"),
}


@card
def _started(result: SessionStarted) -> Message:
    rows = [Row("Last time", result.last_headline)] if result.last_headline else []
    for turn, place in result.unfinished:
        rows.append(Row("Unfinished fight", whose_turn(turn), channels=[place.channel] if place else []))
    return notice(f"Session {result.number} of {result.campaign} begins.", rows)


@card
def _recap(result: Recap) -> Message:
    scores = {name: evening.counts[result.score] for name, evening in result.evenings.items()}
    leader = next((f" {name} led with {count(n, *TALLIES[result.score])}." for name, n in scores.items() if n), "")
    line = f"Session {result.number} ended after {count(len(result.log), 'action')}.{leader}"
    title = f"{result.campaign}, session {result.number}"
    sections = [Section(name, list(_rows(evening, result.die_sides))) for name, evening in result.evenings.items()]
    sections = sections or [Section("", ["Nobody rolled."])]
    log = "\n".join([f"# {escape(title)}\n\n{escape(line)}", *_markdown(result, sections)]).encode()
    if len(log) > LOG_BYTES:
        log = log[:LOG_BYTES].rpartition(b"\n")[0] + b"\n\nThe rest is too long for one file."
    message = listing(line, f"📜 {title}", sections)
    message = replace(
        message, footer=message.footer and "The file has everyone else.", files=[Upload("session.md", log)]
    )
    if not scores:
        return message
    from bot.cards.chart import Bar, chart  # Pillow is loaded on use

    bars = [Bar(name, evening.luck(result.die_sides), scores[name]) for name, evening in result.evenings.items()]
    picture = Upload("recap.png", chart(bars, TALLIES[result.score][1]))
    return replace(message, image=picture.name, files=[*message.files, picture])


def _rows(evening: Evening, sides: int) -> Iterator[Row | str]:
    if counted := [count(n, *words) for name, words in TALLIES.items() if (n := evening.counts[name])]:
        yield " · ".join(counted)
    yield from (f"Awarded {evening.counts[unit]} {unit}" for unit in ("SP", "CP") if evening.counts[unit])
    for gain in evening.weapons.values():
        reached = "".join(
            f", reaching {name}" for name, at in gain.milestones.items() if gain.before < at <= gain.after
        )
        text = f"familiarity {gain.before} → {gain.after}{reached}"
        yield Row(gain.name, text, bar(gain.after, gain.cap, gain.milestones.values()))
    if luck := evening.luck(sides):
        off = luck.average - luck.expected
        verdict = "ordinary luck" if abs(off) <= luck.usual_swing else f"unusually {'high' if off > 0 else 'low'}"
        rolls = count(luck.dice, f"d{luck.sides} roll") + (f" ({luck.typed} typed in)" if luck.typed else "")
        yield f"{rolls} averaged {luck.average:.1f}, against {luck.expected:.1f} expected: {verdict}"


def _markdown(result: Recap, sections: Sequence[Section]) -> Iterator[str]:
    for section in sections:
        yield f"\n## {escape(section.title or 'Characters')}\n"
        yield from (f"- {row_text(row).splitlines()[0]}" for row in section.rows)
    yield "\n## Log, in UTC\n"
    for line in result.log:
        narration = f" *{escape(outside_discord(line.narration))}*" if line.narration else ""
        yield f"- {datetime.fromtimestamp(line.at, UTC):%Y-%m-%d %H:%M} {escape(line.text)}{narration}"
    yield ""
