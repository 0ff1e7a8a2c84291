"""One individual weapon, and the properties written on it."""

import re
from typing import Literal, Self

from pydantic import Field, model_validator

from rules import names
from rules.cybercore.bounds import Amount, Band, Quality, Shots, WeaponHits, WildDice
from rules.cybercore.tables import SKILLS, SkillName
from rules.limits import Limit
from rules.model import Id, Model, Name
from rules.refusal import Refusal

MEASURABLE = ("Cone", "Blast Radius", "Arc", "Suffering", "X", "Knockback", "Restrain", "EMP")
FLAGS = ("Full Auto", "Semi-Auto", "Burst Fire", "Scope", "Suppressor", "Bayonet", "Penetrating", "Two-Handed")
PROPERTIES = Limit(20, "properties on a weapon", "List fewer.")
DAMAGE_TYPES = Limit(5, "damage types on a weapon", "List fewer.")
EXTRA_SHOTS = 3
BAYONET_SKILL = "Weapons Melee Pierce"


def _spelling(name: str) -> str:
    return names.key(name).replace("-", "")


_KNOWN = {_spelling(name): name for name in MEASURABLE + FLAGS}
_WITH_VALUE = re.compile(r"(?P<name>\D+?)[\s:(]*(?P<value>[0-9]{1,4}(?:\.[0-9]{1,2})?)(?P<unit>\s*[^\d\s().]{0,8})\)?")


class Property(Model):
    name: Name
    value: float | None = Field(default=None, ge=0, le=20_000)
    unit: str = Field(default="", max_length=10)
    tuned: bool = False

    def __str__(self) -> str:
        return self.name if self.value is None else f"{self.name} {self.value:g}{self.unit}"


def parse_properties(typed: str) -> list[Property]:
    """`Full Auto, Knockback 2` as properties. One that we do not know is kept as typed; `none` is an empty list."""
    found: dict[str, Property] = {}
    for item in [] if names.key(typed) == "none" else names.split(typed.replace(";", ",")):
        match = _WITH_VALUE.fullmatch(item := names.clean(names.plain(item)))
        name = match["name"] if match else item
        if _spelling(name) in found:
            raise Refusal(f"The property {name} is listed twice. Keep one.")
        found[_spelling(name)] = Property(
            name=_KNOWN.get(_spelling(name), name),
            value=float(match["value"]) if match else None,
            unit=match["unit"].rstrip() if match else "",
        )
    PROPERTIES.check(len(found))
    return list(found.values())


def parse_damage_types(typed: str) -> list[str]:
    kinds = [] if names.key(typed) == "none" else names.split(typed.replace("/", ","))
    DAMAGE_TYPES.check(len(kinds))
    return list(dict.fromkeys(map(names.clean, kinds)))


class Weapon(Model):
    id: Id
    name: Name
    skill: SkillName
    holder: Id | None = None
    hits: WeaponHits = 1
    wild_dice: WildDice = 0
    properties: list[Property] = Field(default_factory=list, max_length=PROPERTIES.most)
    shots: Shots | None = None
    """A full magazine, or None where ammunition is not tracked."""
    shots_left: Amount | None = None
    max_range: Band | None = None
    """None leaves it to the skill."""
    damage_types: list[Name] = Field(default_factory=list, max_length=DAMAGE_TYPES.most)
    size: Name | None = None
    quality: Quality = 3
    melee_grip: bool = False
    single_fire: bool = False
    extra_shots: Literal["unused", "loaded", "spent"] = "unused"
    """Single fire's extra shots, which come once a magazine."""

    @model_validator(mode="after")
    def _magazine_is_whole(self) -> Self:
        if (self.shots is None) != (self.shots_left is None):
            raise ValueError("shots and shots_left go together")
        return self

    def has(self, name: str) -> bool:
        return any(own.name == name for own in self.properties)

    @property
    def skill_in_use(self) -> str:
        return BAYONET_SKILL if self.melee_grip else self.skill

    @property
    def melee(self) -> bool:
        return SKILLS[self.skill_in_use].melee

    @property
    def farthest(self) -> Band:
        return "short" if self.melee_grip else self.max_range or ("short" if self.melee else "long")

    @property
    def spends_shots(self) -> bool:
        return self.shots is not None and not self.melee_grip

    def refill(self) -> None:
        self.shots_left, self.extra_shots = self.shots, "unused"
        self.set_single_fire(self.single_fire)

    def set_single_fire(self, on: bool) -> None:
        self.single_fire = on
        if self.shots_left is None:
            return
        if on and self.extra_shots == "unused":
            self.shots_left, self.extra_shots = self.shots_left + EXTRA_SHOTS, "loaded"
        elif not on and self.extra_shots == "loaded":
            self.shots_left, self.extra_shots = max(self.shots_left - EXTRA_SHOTS, 0), "spent"
