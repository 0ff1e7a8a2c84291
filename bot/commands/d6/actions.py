"""Hazards, Command, demoralizing and treatment."""

from typing import Annotated

from bot.commands import acting, lookup
from bot.commands.d6 import D6Context, checks, views
from bot.commands.d6.checks import Difficulty
from bot.commands.d6.options import Bonus, Plus
from bot.commands.d6.views import D6Result, RollView, WoundView
from bot.commands.options import Force, Whose, targets
from bot.engine.command import Command, Does, Who
from bot.engine.options import Option
from rules.conduct import Conduct
from rules.d6 import Attempt, readings, support, wounds
from rules.model import Form


class Resisted(D6Result):
    roll: RollView
    difficulty: int
    wound: WoundView


class Effort(Form):
    plus: Plus = None
    bonus: Bonus = None
    character: Whose = None

    def attempt(self, ctx: D6Context, skill: str) -> Attempt:
        return checks.attempt(ctx, acting.actor(ctx, self.character), skill, self.plus, self.bonus)


@Command("d6 resist", "Resist poison, cold or another hazard with Fortitude", Who.PLAYER, Does.CHANGE, dice=True)
def resist(
    ctx: D6Context,
    difficulty: Annotated[Difficulty, "The hazard's Difficulty; falling short of it wounds"],
    form: Effort,
) -> None:
    attempt = form.attempt(ctx, "Fortitude")
    who, (rolled, wound) = attempt.who, wounds.resist(ctx.world, attempt, difficulty, ctx.dice)
    passed = wound.margin <= 0
    views.record(ctx, who, [rolled, wound.stubbornness], {"checks": 1, "passed": passed, "wounds taken": not passed})
    views.announce(ctx, who, lambda viewer: Resisted(viewer.roll(who, rolled), difficulty, viewer.wound(who, wound)))


@Command("d6 command", "Give one ally for each success +1D on their next turn", Who.PLAYER, Does.CHANGE, dice=True)
def command(
    ctx: D6Context,
    allies: Annotated[str, Option("Allies with commas, the most important first", targets, several=True)],
    form: Effort,
    force: Force = False,
) -> None:
    attempt, conduct = form.attempt(ctx, "Command"), Conduct(force)
    check, led = support.command(ctx.world, attempt, lookup.targets(ctx, allies), ctx.dice, conduct)
    checks.announce(ctx, check, [readings.Commanded([ally.name for ally in led])], conduct.events)


@Command(
    "d6 demoralize", "Intimidate opponents, leaving those beaten at -1D for a round", Who.PLAYER, Does.CHANGE, dice=True
)
def demoralize(
    ctx: D6Context,
    targets: Annotated[str, Option("Opponents, with commas", targets, several=True)],
    form: Effort,
    force: Force = False,
) -> None:
    attempt, conduct = form.attempt(ctx, "Intimidate"), Conduct(force)
    check, shaken = support.demoralize(ctx.world, attempt, lookup.targets(ctx, targets), ctx.dice, conduct)
    checks.announce(ctx, check, [readings.Demoralized([target.name for target in shaken])], conduct.events)


@Command("d6 treat", "Lower a wound by one level; each wound gets one try", Who.PLAYER, Does.CHANGE, dice=True)
def treat(
    ctx: D6Context,
    who: Annotated[str, Option("The patient", targets)],
    *,
    skill: Annotated[
        str, Option("Treat Injury by default; Medicine for illness and poison", lambda ctx: support.TREATING_SKILLS)
    ] = "Treat Injury",
    form: Effort,
    force: Force = False,
) -> None:
    attempt, patient, conduct = form.attempt(ctx, skill), lookup.target(ctx, who), Conduct(force)
    check = support.treat(ctx.world, attempt, patient, ctx.dice, conduct)
    checks.announce(ctx, check, [readings.Treated(patient.name, patient.health, bool(check.succeeded))], conduct.events)
