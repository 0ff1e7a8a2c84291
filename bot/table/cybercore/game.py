"""Cybercore's answers to what the shared commands ask."""

from bot.table.cybercore import attacks, builds, files, sheets
from bot.table.game import Game
from bot.table.results import Row
from rules.cybercore import Character, Cybercore, Npc, Weapon, building
from rules.cybercore.house import Settings
from rules.cybercore.plan import Waiting

CYBERCORE: Game[Cybercore, Character, Npc] = Game(
    title="Cybercore",
    world=Cybercore,
    settings=Settings,
    kinds={"characters": Character, "npcs": Npc, "weapons": Weapon, "waiting": Waiting},
    first_steps=[
        Row("/character create", "makes your character"),
        Row("/weapon add", "gives them a weapon"),
        Row("/attack", "rolls, and tracks familiarity. With tl, Trusty judges the hit"),
        Row("/skill train", "spends SP; 3 in a skill makes you trained"),
    ],
    create_character=builds.create,
    edit_character=builds.edit,
    delete_character=building.delete_character,
    headline=sheets.headline,
    sheet=sheets.sheet,
    stats=builds.stats,
    set_stat=builds.set_stat,
    points="sp",
    attack=attacks.attack,
    again=attacks.again,
    export=files.export,
)
