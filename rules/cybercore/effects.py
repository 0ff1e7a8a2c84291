"""Cybercore's effects, and the conditions. The book's page only names those, so their numbers are ours."""

from rules import combatant
from rules.cybercore.bounds import Flat, Steps
from rules.cybercore.tricks.table import Slug
from rules.model import Id
from rules.wording import count, signed

HALF_COVER, FULL_COVER, HIDDEN, OUT_OF_EARSHOT, FIXATED = (
    "Half cover",
    "Full cover",
    "Hidden",
    "Out of earshot",
    "Fixated",
)


class Effect(combatant.Effect):
    boon: Steps = 0
    bane: Steps = 0
    boost: Steps = 0
    bonus: Flat = 0
    trick: Slug | None = None
    """The trick that made it."""
    weapon: Id | None = None
    """If set, it applies with this weapon alone."""

    @property
    def numbers(self) -> str:
        parts = [
            self.needs_focus and FIXATED,
            self.boon and f"Boon({self.boon})",
            self.bane and f"Bane({self.bane})",
            self.boost and count(self.boost, "Boost"),
            self.bonus and signed(self.bonus),
        ]
        return ", ".join(part for part in parts if part)


CONDITIONS = {
    HALF_COVER: "Attacks on the bearer have Bane(1).",
    FULL_COVER: "The bearer cannot be targeted.",
    "Distracted": "The bearer's attacks have Bane(1).",
    "Hindered": "The bearer's attacks have Bane(1).",
    HIDDEN: "Ends when the bearer attacks.",
    OUT_OF_EARSHOT: "The bearer gains nothing from an ally's Range Card or Mark of Focus.",
    FIXATED: "Shown on the turn card, and changes no number.",
}
CONDITION_NUMBERS: dict[str, dict[str, object]] = {
    HALF_COVER: {"bane": 1, "incoming": True},
    "Distracted": {"bane": 1},
    "Hindered": {"bane": 1},
}
