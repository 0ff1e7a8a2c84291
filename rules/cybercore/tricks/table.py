"""The table of tricks."""

from typing import Annotated, Literal

from pydantic import AfterValidator

from rules import datafiles
from rules.cybercore.house import HouseRules, Tier
from rules.model import Model
from rules.wording import count


class Trick(Model):
    slug: str
    name: str
    book_name: bool = False
    """Whether the name is the book's. Our page lost its headings, so the others are ours."""
    sp: int
    book: str
    ours: str = ""

    # To buy it, and to use it
    tier: Tier | None = None
    after: tuple[str, ...] = ()
    """It takes one of these tricks, and is bought through the same skill."""
    properties: tuple[str, ...] = ()
    """It takes a weapon with one of these."""
    ranged: bool = False
    familiarity: int = 0

    # Using it
    kind: Literal["action", "attack", "passive"] = "passive"
    """An action stands alone, an attack trick is declared with an attack, and a passive works by itself."""
    actions: int | None = None
    """For an attack trick, this replaces the attack's own cost, and 0 makes it an Extra attack."""
    energy: int = 0
    limit: Literal["turn", "round", "encounter"] | None = None
    fight: bool = False
    """Whether it needs a fight although it has no limit."""
    target: Literal["one", "area"] | None = None
    reach: bool = False
    trigger: str | None = None
    """What must have happened first. A hook gives the character an opening when it does."""
    repeats: bool = False
    """Whether Again declares it again."""
    sets_fire_mode: bool = False
    """Whether weapons go back to burst fire when it is refunded."""
    frees: str | None = None
    """An action that it makes an Extra Action."""
    lifts_limit: bool = False
    """Whether it lifts the limit of the trick chosen from `after`."""

    @property
    def cost(self) -> str:
        parts = [count(self.actions, "Action") if self.actions else "Extra Action" if self.actions == 0 else ""]
        parts += [f"{self.energy} Energy" if self.energy else "", f"once per {self.limit}" if self.limit else ""]
        return ", ".join(filter(None, parts)) or ("passive" if self.kind == "passive" else "declared with an attack")

    def our_defaults(self, house: HouseRules) -> str:
        return self.ours.format(**dict(house))


TRICKS = {row["slug"]: Trick(**row) for row in datafiles.read(__package__, "tricks.toml")["trick"]}

RETIRED = {
    "Module Familiarity": "Module Familiarity is retired. Property Tuning took its place.",
}


def _known(slug: str) -> str:
    if slug not in TRICKS:
        raise ValueError(f"there is no trick {slug}")
    return slug


Slug = Annotated[str, AfterValidator(_known)]
