"""Hazards, Command, demoralizing and treatment."""

from bot.cards.events import describe_all
from bot.table import lookup
from bot.table.d6 import D6Act, checks, views
from bot.table.d6.checks import Difficulty, SkillsForm
from bot.table.d6.views import D6Result, Passage, Viewer
from rules.conduct import Conduct
from rules.d6 import Attempt, Check, code, support, wounds
from rules.wording import series


class ResistForm(SkillsForm):
    difficulty: Difficulty


def resist(act: D6Act) -> None:
    form, who = act.form(ResistForm), lookup.actor(act)
    rolled, wound = wounds.resist(act.world, checks.attempt(act, who, "Fortitude", form), form.difficulty, act.dice)
    passed = wound.margin <= 0
    views.record(act, who, [rolled, wound.stubbornness], {"checks": 1, "passed": passed, "wounds taken": not passed})

    def draw(viewer: Viewer) -> D6Result:
        pool = f", {code(rolled.pool.pips)}" if viewer.sees(who) else ""
        verdict = f"{'succeeds' if passed else 'fails'} at Difficulty {form.difficulty}"
        line = (
            f"{who.name} resists{pool}: {views.successes(rolled.successes)}, and {verdict}. {who.name} is {who.health}."
        )
        steps = [viewer.roll(who, "Fortitude", rolled), *viewer.wound(who, wound)]
        return D6Result(line, [Passage(f"{who.name} · hazard", passed, steps)])

    views.tell(act, who, draw)


def _attempt(act: D6Act, skill: str, *own_options: str) -> tuple[Attempt, Conduct]:
    return checks.attempt(act, lookup.actor(act), skill, act.form(SkillsForm, *own_options)), Conduct(act.force)


def _tell(act: D6Act, check: Check, outcome: str, conduct: Conduct) -> None:
    checks.record(act, check)
    views.tell(
        act,
        check.plan.attempt.who,
        lambda viewer: checks.result(viewer, check, [outcome], describe_all(conduct.events)),
    )


def command(act: D6Act, allies: str) -> None:
    attempt, conduct = _attempt(act, "Command", "allies")
    check, led = support.command(act.world, attempt, lookup.targets(act, allies), act.dice, conduct)
    names = series(ally.name for ally in led)
    _tell(act, check, f"+1D on the next turn of {names}." if led else "Nobody gains from it.", conduct)


def demoralize(act: D6Act, targets: str) -> None:
    attempt, conduct = _attempt(act, "Intimidate", "targets")
    check, shaken = support.demoralize(act.world, attempt, lookup.targets(act, targets), act.dice, conduct)
    names = series(target.name for target in shaken)
    _tell(act, check, f"Shaken, at −1D for a round: {names}." if shaken else "Nobody is Shaken.", conduct)


def treat(act: D6Act, who: str, skill: str) -> None:
    (attempt, conduct), patient = _attempt(act, skill, "who", "skill"), lookup.target(act, who)
    check = support.treat(act.world, attempt, patient, act.dice, conduct)
    _tell(act, check, f"{patient.name} is {'now' if check.succeeded else 'still'} {patient.health}.", conduct)
