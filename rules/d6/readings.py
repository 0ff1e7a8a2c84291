"""What a check's successes mean, wherever the chapter turns a roll into a result."""

from collections.abc import Iterator

from rules.d6.checks import Check
from rules.d6.skills import ATTITUDES
from rules.dice import Rng
from rules.wording import count

BREATH_SECONDS = 30


def results(check: Check) -> Iterator[str]:
    plan, successes = check.plan, check.rolled.successes
    if plan.says("reading") == "followers":
        yield f"Can lead {count(successes, 'person', 'people')} in a combined attempt."
    if plan.says("reading") == "breath":
        yield f"Holds their breath for {BREATH_SECONDS * max(check.margin or 0, 0)} seconds."
    if start := plan.says("attitude"):
        # The ladder moves with the Difficulty, whose usual value is its first rung.
        rungs = ATTITUDES[start]
        reached = [name for name, needed in rungs.items() if (check.margin or 0) >= needed - min(rungs.values())]
        yield f"The attitude goes from {start} to {reached[-1]}." if reached else f"The attitude stays {start}."
    if outcome := plan.says("on_failure" if check.succeeded is False else "on_success"):
        yield outcome if check.succeeded is not None else f"On a success: {outcome}"
    skill = plan.attempt.first.skill
    for contest in (contest for contest in check.contests if contest.margin > 0):
        if skill.on_win:
            yield f"{contest.opposition.who.name} {skill.on_win}."
        if skill.sets_up_attack:
            yield f"The next attack on {contest.opposition.who.name} has +{contest.margin}D."


def reminders(check: Check) -> Iterator[str]:
    """Limits that the bot cannot see for itself."""
    plan, first = check.plan, check.plan.attempt.first
    yield from filter(None, (source.reminder for source in (first.skill, *plan.twists)))
    explained = any(twist.untrained_only for twist in plan.twists)
    if first.skill.untrained_reminder and not plan.attempt.who.is_trained(first.name) and not explained:
        yield first.skill.untrained_reminder
    if any(twist.ours for twist in plan.twists):
        yield "That Difficulty is Trusty's default, not the book's."


def estimate(check: Check, value: int, rng: Rng) -> int:
    """What an appraiser believes: the truth on a success, and otherwise 50% to 150% of it."""
    return value if check.succeeded else rng.randint((value + 1) // 2, value * 3 // 2)
