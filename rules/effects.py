"""What an effect has in every game: a name and an end. What it does is each game's own."""

from abc import abstractmethod

from rules.model import Id, Model, Name
from rules.turns import Expiry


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
