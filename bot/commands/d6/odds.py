"""`/odds` for a check or an attack."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.commands import lookup
from bot.commands.d6 import D6Context, attacks, checks
from bot.engine.messages import Notice, Row
from rules import Refusal
from rules.d6 import Character, HouseRules, Npc, code
from rules.d6.attacking import plan_attack
from rules.d6.pools import Pool
from rules.wording import percent

ROWS = 12


class Rival(NamedTuple):
    name: str
    pips: int
    free_successes: int


@dataclass
class Question:
    """All that the answer may use. A hidden pool is not in it."""

    who: str
    pool: Pool
    house: HouseRules
    harder: int
    difficulty: int | None = None
    rivals: list[Rival] = field(default_factory=list)
    unknown: list[str] = field(default_factory=list)

    def face(self, ctx: D6Context, who: Character | Npc, pool: Pool, free_successes: int) -> None:
        if ctx.is_gm or not ctx.conceals(who):
            self.rivals.append(Rival(who.name, pool.pips, free_successes))
        else:
            self.unknown.append(who.name)


def odds(ctx: D6Context) -> Callable[[], Notice]:
    options, house = ctx.request.options, ctx.world.house
    if not ctx.is_gm:
        lookup.actor(ctx).drop_effects(lambda effect: effect.secret)
    if "target" in options or "weapon" in options:
        attack = plan_attack(ctx.world, attacks.order_from(ctx, ctx.form(attacks.AttackForm)))
        question = Question(attack.attacker.name, attack.attack, house, harder=0)
        question.face(ctx, attack.target, attack.defense, attack.head_start)
    elif "skill" in options:
        check = checks.plan_from(ctx, ctx.form(checks.CheckForm))
        question = Question(check.attempt.who.name, check.pool, house, check.extra_difficulty, check.difficulty)
        for opponent in check.opponents:
            question.face(ctx, opponent.who, opponent.pool, opponent.free_successes)
    else:
        raise Refusal("Name a skill for the odds of a check, or a target for those of an attack.")
    return lambda: _answer(question)


def _answer(question: Question) -> Notice:
    from rules.d6.odds import Odds

    mine, better = (Odds(question.pool.pips + more, question.house) for more in (0, 1))
    rivals = [(Odds(rival.pips, question.house), rival.free_successes) for rival in question.rivals]
    middle = max(round(mine.mean), 1)
    if question.difficulty is None and rivals and not question.unknown:
        chances, goal = (mine.beats(rivals), better.beats(rivals)), "to win"
    else:
        needed = middle + question.harder if question.difficulty is None else question.difficulty
        chances, goal = (mine.reaches(needed), better.reaches(needed)), f"for {needed} or more successes"
    rows: list[Row | str] = [Row("Pool", f"{question.pool}, for {float(mine.mean):.2f} successes on average")]
    rows += [
        Row(f"Beats {rival.name}", percent(mine.beats([theirs])))
        for rival, theirs in zip(question.rivals, rivals, strict=True)
    ]
    rows += [f"{name}'s pool is hidden: it takes one success more than theirs." for name in question.unknown]
    rows.append(Row("With one more pip", f"{percent(chances[1])} {goal}"))
    first = max(middle - ROWS // 2, 1)
    plus = f" + {question.harder}" if question.harder else ""
    rows += [
        Row(f"Difficulty {at}{plus}", percent(mine.reaches(at + question.harder)))
        for at in range(first, middle + ROWS // 2)
    ]
    return Notice(f"{question.who}, with {code(question.pool.pips)}: {percent(chances[0])} {goal}.", rows)
