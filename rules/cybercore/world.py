"""One Cybercore campaign."""

from collections.abc import MutableMapping
from dataclasses import dataclass, field

from rules.cybercore.fighters import Character, Npc
from rules.cybercore.house import HouseRules, Settings
from rules.cybercore.plan import Waiting
from rules.cybercore.weapon import Weapon
from rules.dice import Dice
from rules.world import World


@dataclass(kw_only=True)
class Cybercore(World[Character, Npc, Settings]):
    settings: Settings = field(default_factory=Settings)
    weapons: MutableMapping[int, Weapon] = field(default_factory=dict)
    waiting: MutableMapping[int, Waiting] = field(default_factory=dict)

    @property
    def house(self) -> HouseRules:
        return self.settings.house

    def roll_initiative(self, who: int, dice: Dice) -> tuple[int, str]:
        face, rank = dice.roll(100, "initiative"), self.characters[who].rank if who in self.characters else 0
        return face + rank, f"{face} on d100 + Rank {rank}"

    def known_weapons(self, character: Character) -> list[Weapon]:
        """Those in hand and those with a tally."""
        return [self.weapons[weapon] for weapon in sorted(character.familiarity)]

    def held(self, character: Character) -> list[Weapon]:
        return [weapon for weapon in self.known_weapons(character) if weapon.holder == character.id]

    def equipped(self, character: Character) -> Weapon | None:
        return None if character.equipped is None else self.weapons[character.equipped]
