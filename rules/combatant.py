"""What characters and NPCs have in common in every game."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from typing import Any

from pydantic import Field

from rules import limits, names
from rules.model import Id, Model, Name
from rules.turns import Expiry, Side


class Effect(Model):
    name: Name
    incoming: bool = False
    """Whether it applies to attacks on the bearer, and not to the bearer's own."""
    until: Expiry | None = None
    imposed: bool = False
    """Whether only a GM may remove it."""
    secret: bool = False
    """Whether it comes of a secret roll, and so stays unseen until it applies."""
    source: Id | None = None
    target: Id | None = None
    """If set, it applies against this combatant alone."""
    needs_focus: bool = False
    """Whether the bearer loses it by moving, or by any action but an attack."""

    @property
    @abstractmethod
    def numbers(self) -> str:
        """What it adds or takes, in words."""


class Combatant(Model):
    id: Id
    name: Name
    side: Side = "ally"
    last_target: Id | None = None
    fight: Id | None = None
    effects: Sequence[Effect] = Field(default_factory=list)

    @property
    @abstractmethod
    def down(self) -> bool:
        """Whether they can no longer act."""

    @property
    def fallen(self) -> bool:
        """Whether there is no point in attacking them."""
        return self.down

    @property
    @abstractmethod
    def health(self) -> str:
        """Their health as a word that gives no number away."""

    @property
    @abstractmethod
    def vitals(self) -> str:
        """Their health in numbers."""

    def enter_fight(self) -> None:
        """Called once a fight, however often they leave and come back."""

    def recover(self) -> None:
        """Called at the start of each round, and at the start and end of a fight."""

    @property
    def seen_effects(self) -> list[Effect]:
        return [effect for effect in self.effects if not effect.secret]

    def has(self, effect_name: str) -> bool:
        return any(effect.name == effect_name for effect in self.effects)

    def add_effect(self, effect: Effect) -> None:
        """It renews one of the same name, source and target, unless only the old one is imposed."""
        same = (names.key(effect.name), effect.source, effect.target)
        self.drop_effects(
            lambda old: (names.key(old.name), old.source, old.target) == same and effect.imposed >= old.imposed
        )
        limits.EFFECTS.check(len(self.effects) + 1)
        self.effects = [*self.effects, effect]

    def drop_effects(self, ended: Callable[[Any], object]) -> list[Effect]:
        dropped = [effect for effect in self.effects if ended(effect)]
        if dropped:
            self.effects = [effect for effect in self.effects if not ended(effect)]
        return dropped


class PlayerCharacter(Combatant):
    owner: Id | None = None


class NonPlayer(Combatant):
    group: Name | None = None
    on_stage: bool = True
    """Whether the players know of them."""
