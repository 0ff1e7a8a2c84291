"""Hazards, Command, demoralizing and treatment."""

from bot.cards.events import describe_all
from bot.commands import lookup
from bot.commands.d6 import D6Context, checks, views
from bot.commands.d6.checks import Difficulty, SkillsForm
from bot.commands.d6.views import D6Result, Passage, Viewer
from rules.conduct import Conduct
from rules.d6 import Attempt, Check, code, support, wounds
from rules.wording import series


class ResistForm(SkillsForm):
    difficulty: Difficulty


def resist(ctx: D6Context) -> None:
    form, who = ctx.form(ResistForm), lookup.actor(ctx)
    rolled, wound = wounds.resist(ctx.world, checks.attempt(ctx, who, "Fortitude", form), form.difficulty, ctx.dice)
    passed = wound.margin <= 0
    views.record(ctx, who, [rolled, wound.stubbornness], {"checks": 1, "passed": passed, "wounds taken": not passed})

    def draw(viewer: Viewer) -> D6Result:
        pool = f", {code(rolled.pool.pips)}" if viewer.sees(who) else ""
        verdict = f"{'succeeds' if passed else 'fails'} at Difficulty {form.difficulty}"
        line = (
            f"{who.name} resists{pool}: {views.successes(rolled.successes)}, and {verdict}. {who.name} is {who.health}."
        )
        steps = [viewer.roll(who, "Fortitude", rolled), *viewer.wound(who, wound)]
        return D6Result(line, [Passage(f"{who.name} · hazard", passed, steps)])

    views.tell(ctx, who, draw)


def _attempt(ctx: D6Context, skill: str, *own_options: str) -> tuple[Attempt, Conduct]:
    return checks.attempt(ctx, lookup.actor(ctx), skill, ctx.form(SkillsForm, *own_options)), Conduct(ctx.force)


def _tell(ctx: D6Context, check: Check, outcome: str, conduct: Conduct) -> None:
    checks.record(ctx, check)
    views.tell(
        ctx,
        check.plan.attempt.who,
        lambda viewer: checks.result(viewer, check, [outcome], describe_all(conduct.events)),
    )


def command(ctx: D6Context, allies: str) -> None:
    attempt, conduct = _attempt(ctx, "Command", "allies")
    check, led = support.command(ctx.world, attempt, lookup.targets(ctx, allies), ctx.dice, conduct)
    names = series(ally.name for ally in led)
    _tell(ctx, check, f"+1D on the next turn of {names}." if led else "Nobody gains from it.", conduct)


def demoralize(ctx: D6Context, targets: str) -> None:
    attempt, conduct = _attempt(ctx, "Intimidate", "targets")
    check, shaken = support.demoralize(ctx.world, attempt, lookup.targets(ctx, targets), ctx.dice, conduct)
    names = series(target.name for target in shaken)
    _tell(ctx, check, f"Shaken, at −1D for a round: {names}." if shaken else "Nobody is Shaken.", conduct)


def treat(ctx: D6Context, who: str, skill: str) -> None:
    (attempt, conduct), patient = _attempt(ctx, skill, "who", "skill"), lookup.target(ctx, who)
    check = support.treat(ctx.world, attempt, patient, ctx.dice, conduct)
    _tell(ctx, check, f"{patient.name} is {'now' if check.succeeded else 'still'} {patient.health}.", conduct)
