"""A skill check, planned and then rolled, against a Difficulty, opponents, both or neither."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rules import names
from rules.d6.codes import DIE, MOST_DICE
from rules.d6.combining import Attempt, action_pool, reaction_pool, untrained_penalty, use_up_effects
from rules.d6.fighters import Character, Effect, Npc
from rules.d6.pools import Part, Pool, Rolled, roll_pool
from rules.d6.skills import ATTITUDES, Named, Skill, Task
from rules.d6.world import D6
from rules.dice import Dice
from rules.limits import EFFECTS, Limit
from rules.refusal import Refusal
from rules.turns import Expiry

OPPONENTS = Limit(20, "opponents in one roll", "Roll for a few who stand for the rest.")


class Opposition(NamedTuple):
    who: Character | Npc
    skill: str
    pool: Pool
    head_start: list[tuple[str, int]]
    """Successes that the opponent has before rolling, by reason."""

    @property
    def free_successes(self) -> int:
        return sum(successes for _, successes in self.head_start)


@dataclass
class CheckPlan:
    attempt: Attempt
    pool: Pool
    twists: list[Task]
    """The task and the modifiers that were chosen."""
    base: int | None
    """The Difficulty before `harder`."""
    harder: list[tuple[str, int]]
    opponents: list[Opposition] = field(default_factory=list)
    secret: bool = False

    @property
    def extra_difficulty(self) -> int:
        return sum(amount for _, amount in self.harder)

    @property
    def difficulty(self) -> int | None:
        return None if self.base is None else self.base + self.extra_difficulty

    def says(self, what: str) -> str | None:
        """One of a task's texts, from the last twist that has it or else from the skill."""
        return next(
            filter(None, (getattr(source, what) for source in (*self.twists[::-1], self.attempt.first.skill))), None
        )


class Contest(NamedTuple):
    opposition: Opposition
    rolled: Rolled
    margin: int
    """The actor's successes over the opponent's. The opponent wins a tie."""


@dataclass
class Check:
    plan: CheckPlan
    rolled: Rolled
    contests: list[Contest]

    @property
    def margin(self) -> int | None:
        """Successes over the Difficulty."""
        return None if self.plan.difficulty is None else self.rolled.successes - self.plan.difficulty

    @property
    def succeeded(self) -> bool | None:
        """By the Difficulty if there is one, or else by beating every opponent. None leaves it to the GM."""
        if self.margin is not None:
            return self.margin >= 0
        return all(contest.margin > 0 for contest in self.contests) if self.contests else None


def find_twists(skill: Skill, task: str | None, modifiers: str | None) -> list[Task]:
    """A task given as a modifier, or the other way round, is found too."""
    known = {twist.name: twist for twist in (*skill.tasks, *skill.modifiers)}
    typed = [*([task] if task else []), *names.split(modifiers or "", known)]
    if typed and not known:
        raise Refusal(f"The book names no task or modifier for {skill.name}. Use difficulty or bonus.")
    found = [
        known[name]
        for name in dict.fromkeys(names.pick(one, known, f"task or modifier of {skill.name}") for one in typed)
    ]
    for kind, group in (("task", skill.tasks), ("modifier", skill.modifiers)):
        if sum(twist in group for twist in found) > 1:
            raise Refusal(f"Those rule each other out. Give one {kind} of {skill.name}.")
    return found


def plan_check(world: D6, attempt: Attempt, twists: Sequence[Task] = (), difficulty: int | None = None) -> CheckPlan:
    first, trained = attempt.first, attempt.who.is_trained(attempt.first.name)
    for twist in twists:
        if first.skill.untrained == "basic_tasks" and not trained and not twist.basic:
            raise Refusal(f"{twist.name} takes training in {first.name}. {first.skill.untrained_reminder}")
        if twist.untrained_only and trained:
            raise Refusal(
                f"{attempt.who.name} is trained in {first.name}, so {twist.name} does not apply.", "Leave it out."
            )
    stated = [difficulty, *map(_difficulty_of, twists)]
    harder = [("untrained", untrained_penalty(world, attempt)), *((twist.name, twist.harder) for twist in twists)]
    return CheckPlan(
        attempt,
        action_pool(world, attempt, *(Part(twist.name, DIE * twist.dice) for twist in twists)),
        list(twists),
        next((number for number in stated if number is not None), None),
        [(reason, amount) for reason, amount in harder if amount],
    )


def _difficulty_of(task: Task) -> int | None:
    return min(ATTITUDES[task.attitude].values()) if task.attitude else task.difficulty


def oppose(world: D6, plan: CheckPlan, opponent: Character | Npc, skill: Named | None = None) -> None:
    """Add an opponent, who uses the usual skill unless another is given."""
    actor, first = plan.attempt.who, plan.attempt.first
    OPPONENTS.check(len(plan.opponents) + 1)
    if opponent.id == actor.id:
        raise Refusal(f"{actor.name} cannot oppose their own roll. Name someone else.")
    if skill is None and (usual := plan.says("opposed_by")):
        skill = world.named(usual)
    if skill is None:
        raise Refusal(f"{first.name} has no usual opponent. Name the opposing skill with against_skill.")
    answer, favour = Attempt(opponent, skill), first.skill.favours.get(skill.name)
    head_start = [*plan.harder, ("untrained opponent", -untrained_penalty(world, answer))]
    extra = []
    if favour:
        head_start.append((favour.why, favour.successes))
        extra.append(Part(favour.why, DIE * favour.dice))
    pool = reaction_pool(world, answer, *extra)
    plan.opponents.append(Opposition(opponent, skill.name, pool, [pair for pair in head_start if pair[1]]))


def assume_basic_difficulty(plan: CheckPlan) -> None:
    """For a roll that nothing else gives a bar to, such as plain driving."""
    if plan.base is None and not plan.opponents:
        plan.base = plan.attempt.first.skill.difficulty


def roll_check(world: D6, plan: CheckPlan, dice: Dice) -> Check:
    actor = plan.attempt.who
    rolled = roll_pool(plan.pool, world.house, dice, "check")
    use_up_effects(actor)
    contests = []
    for opposition in plan.opponents:
        theirs = roll_pool(opposition.pool, world.house, dice, f"{opposition.who.name}'s")
        contests.append(Contest(opposition, theirs, rolled.successes - theirs.successes - opposition.free_successes))
        if plan.attempt.first.skill.sets_up_attack:
            _set_up_attack(plan, contests[-1])
    return Check(plan, rolled, contests)


def _set_up_attack(plan: CheckPlan, contest: Contest) -> None:
    """The rolling effect value. A new attempt replaces the last, so being noticed loses it."""
    actor, skill, enemy = plan.attempt.who, plan.attempt.first.name, contest.opposition.who.id
    actor.drop_effects(lambda effect: (effect.name, effect.target) == (skill, enemy))
    if contest.margin > 0 and len(actor.effects) < EFFECTS.most:
        bonus = DIE * min(contest.margin, MOST_DICE)
        actor.add_effect(
            Effect(name=skill, bonus=bonus, target=enemy, once=True, secret=plan.secret, until=Expiry(at="fight_end"))
        )
