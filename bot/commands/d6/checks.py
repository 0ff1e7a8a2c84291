"""`/check`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from bot.commands import lookup
from bot.commands.common.attacks import dice_notes
from bot.commands.d6 import D6Context, views
from bot.commands.d6.views import D6Result, Passage, RollView, Viewer, successes
from bot.engine.messages import Notice
from rules import Refusal
from rules.conduct import Conduct
from rules.d6 import Attempt, Character, Check, Npc, code, find_skill, readings
from rules.d6.checks import CheckPlan, assume_basic_difficulty, find_twists, oppose, plan_check, roll_check
from rules.d6.codes import Code
from rules.model import Form
from rules.wording import series, signed

Difficulty = Annotated[int, Field(ge=0, le=100)]


class SkillsForm(Form):
    plus: str | None = None
    bonus: Code | None = None


class CheckForm(SkillsForm):
    skill: str
    difficulty: Difficulty | None = None
    task: str | None = None
    modifier: str | None = None
    specialization: str | None = None
    against: str | None = None
    against_skill: str | None = None
    value: Annotated[int, Field(ge=1, le=10**12)] | None = None
    secret: bool = False


def attempt(
    ctx: D6Context, who: Character | Npc, skill: str, form: SkillsForm, specialization: str | None = None
) -> Attempt:
    second = find_skill(ctx.world, form.plus, who) if form.plus else None
    return Attempt(who, find_skill(ctx.world, skill, who), second, specialization, form.bonus or 0)


def plan_from(ctx: D6Context, form: CheckForm) -> CheckPlan:
    who = lookup.actor(ctx)
    ctx.world.take_action(who, 0, Conduct())
    tried = attempt(ctx, who, form.skill, form, form.specialization)
    plan = plan_check(ctx.world, tried, find_twists(tried.first.skill, form.task, form.modifier), form.difficulty)
    if form.against_skill and not form.against:
        raise Refusal("against_skill needs someone to use it. Name them with against.")
    for opponent in lookup.targets(ctx, form.against) if form.against else []:
        # A hidden sheet must not shape how a typed name is matched, or a refusal would list its skills.
        sheet = opponent if ctx.is_gm or not ctx.conceals(opponent) else None
        oppose(
            ctx.world, plan, opponent, find_skill(ctx.world, form.against_skill, sheet) if form.against_skill else None
        )
    assume_basic_difficulty(plan)
    plan.secret = form.secret
    return plan


def check(ctx: D6Context) -> None:
    form = ctx.form(CheckForm)
    plan = plan_from(ctx, form)
    if form.value is not None and (plan.says("reading") != "estimate" or plan.difficulty is None):
        raise Refusal("value is an item's true worth, for an Appraise check with a difficulty.")
    rolled, who = roll_check(ctx.world, plan, ctx.dice), plan.attempt.who

    def draw(viewer: Viewer) -> D6Result:
        return result(viewer, rolled, list(readings.results(rolled)))

    if not form.secret and form.value is None:
        record(ctx, rolled)
        views.tell(ctx, who, draw)
        return
    shown, full = views.both_views(ctx, draw, dice_notes(ctx.dice))
    if form.value is not None:
        # The dice would tell the player whether to trust the figure, so the figure is all that they get.
        estimate = f"{who.name} puts its worth at {readings.estimate(rolled, form.value, ctx.dice.rng):,}."
        full = replace(full, line=f"{full.line} {estimate}")
        if not form.secret:
            ctx.announce_about(who, Notice(estimate))
    ctx.reply_secret(full if ctx.is_gm else shown)


def record(ctx: D6Context, rolled: Check) -> None:
    views.record(ctx, rolled.plan.attempt.who, [rolled.rolled], {"checks": 1, "passed": bool(rolled.succeeded)})
    for contest in rolled.contests:
        views.record(ctx, contest.opposition.who, [contest.rolled], {})


def result(viewer: Viewer, rolled: Check, outcomes: Sequence[str], notes: Sequence[str] = ()) -> D6Result:
    """`outcomes` are what the roll brought about. The first is part of the line."""
    plan, who = rolled.plan, rolled.plan.attempt.who
    skills = " + ".join(skill.name for skill in (plan.attempt.first, plan.attempt.second) if skill)
    pool = f", {code(plan.pool.pips)}" if viewer.sees(who) else ""
    line = " ".join(
        [f"{who.name} rolls {skills}{pool}: {successes(rolled.rolled.successes)}{_verdict(rolled)}.", *outcomes[:1]]
    )
    title = " · ".join([who.name, skills, *(twist.name for twist in plan.twists)])
    steps = [viewer.roll(who, "roll", rolled.rolled), *_bars(viewer, rolled), *outcomes]
    return D6Result(line, [Passage(title, rolled.succeeded, steps, [*notes, *readings.reminders(rolled)])])


def _verdict(rolled: Check) -> str:
    beaten = series((contest.opposition.who.name for contest in rolled.contests if contest.margin > 0), most=5)
    unbeaten = series((contest.opposition.who.name for contest in rolled.contests if contest.margin <= 0), most=5)
    if rolled.plan.difficulty is None:
        sides = [beaten and f"succeeds against {beaten}", unbeaten and f"fails against {unbeaten}"]
        return "".join(f", and {side}" for side in sides if side)
    verdict = f", and {'succeeds' if rolled.succeeded else 'fails'} at Difficulty {rolled.plan.difficulty}"
    return verdict + (f"; beats {beaten}" if beaten else "") + (f"; loses to {unbeaten}" if unbeaten else "")


def _reasons(pairs: Sequence[tuple[str, int]]) -> str:
    return ", ".join(f"{signed(amount)} {reason}" for reason, amount in pairs)


def _bars(viewer: Viewer, rolled: Check) -> Iterator[RollView | str]:
    plan = rolled.plan
    if rolled.margin is not None:
        working = f" ({plan.base}, {_reasons(plan.harder)})" if plan.harder else ""
        outcome = f"effect value {rolled.margin}" if rolled.succeeded else f"{-rolled.margin} short"
        yield f"Difficulty {plan.difficulty}{working}: {outcome}."
    elif not rolled.contests:
        yield "The GM judges the result" + (
            f", with {_reasons(plan.harder)} on the Difficulty." if plan.harder else "."
        )
    for opposition, theirs, margin in rolled.contests:
        yield viewer.roll(opposition.who, opposition.skill, theirs)
        free = f" (with {_reasons(opposition.head_start)} for them)" if opposition.head_start else ""
        yield (f"Beaten: effect value {margin}" if margin > 0 else "They win" + " the tie" * (margin == 0)) + f"{free}."
