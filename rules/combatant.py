"""What characters and NPCs have in common in every game."""

from abc import abstractmethod
from typing import Literal

from rules.model import Id, Model, Name

Side = Literal["ally", "enemy"]


class Combatant(Model):
    id: Id
    name: Name
    side: Side = "ally"
    last_target: Id | None = None

    @property
    @abstractmethod
    def down(self) -> bool:
        """Whether they can no longer act."""

    @property
    @abstractmethod
    def health(self) -> str:
        """Their health as a word that gives no number away."""

    @property
    @abstractmethod
    def vitals(self) -> str:
        """Their health in numbers."""


class PlayerCharacter(Combatant):
    owner: Id | None = None


class NonPlayer(Combatant):
    group: Name | None = None
    on_stage: bool = True
    """Whether the players know of them."""
