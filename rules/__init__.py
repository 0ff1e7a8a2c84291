"""The games, as a pure library: no Discord, storage, clock or global randomness.

The public API is what this package and each of its subpackages list in `__all__`.
"""

from rules.events import EffectEnded, Event, InitiativeRolled, RuleBroken
from rules.refusal import Refusal, Remedy
from rules.turns import Fight

__all__ = ["EffectEnded", "Event", "Fight", "InitiativeRolled", "Refusal", "Remedy", "RuleBroken"]
