"""How large things may grow. Past a limit, the refusal names it."""

from typing import NamedTuple

from rules.refusal import Refusal


class Limit(NamedTuple):
    most: int
    what: str
    advice: str

    def check(self, wanted: int) -> None:
        if wanted > self.most:
            raise Refusal(f"The limit is {self.most:,} {self.what}. {self.advice}")


NAME_LENGTH = 50
EXPLOSIONS = 100

CHARACTERS = Limit(200, "characters in a campaign", "Make room with /character delete.")
WEAPONS = Limit(2000, "weapons in a campaign", "Make room with /weapon delete.")
OWN_WEAPONS = Limit(100, "weapons that one character holds or is familiar with", "Make room with /weapon delete.")
NPCS = Limit(500, "NPCs in a campaign", "Make room with /npc remove.")
STAT_BLOCKS = Limit(500, "stat blocks in a campaign", "Make room with /npc remove.")
FIGHTERS = Limit(60, "combatants in a fight", "Keep some NPCs off stage in a group, or use /fight leave.")
EFFECTS = Limit(30, "effects on one combatant", "Make room with /effect remove.")
