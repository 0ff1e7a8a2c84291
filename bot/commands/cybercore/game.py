"""Cybercore's answers to what the shared commands ask."""

from bot.commands.cybercore import attacks, builds, files, health, odds, rulings, sheets, topics, trick_buttons
from bot.commands.game import Game
from bot.engine.messages import Row
from rules.cybercore import Character, Cybercore, Npc, Weapon, building, integrity
from rules.cybercore.effects import CONDITIONS
from rules.cybercore.house import Settings
from rules.cybercore.plan import Waiting
from rules.turns import Fight

CYBERCORE: Game[Cybercore, Character, Npc] = Game(
    title="Cybercore",
    world=Cybercore,
    settings=Settings,
    kinds={
        "characters": Character,
        "npcs": Npc,
        "stat_blocks": Npc,
        "fights": Fight,
        "weapons": Weapon,
        "waiting": Waiting,
    },
    first_steps=[
        Row("/character create", "makes your character"),
        Row("/weapon add", "gives them a weapon"),
        Row("/attack", "rolls, and tracks familiarity. With tl, Trusty judges the hit"),
        Row("/skill train", "spends SP; 3 in a skill makes you trained"),
        Row("/trick list", "shows the maneuvers and tricks that SP can buy"),
    ],
    create_character=builds.create,
    edit_character=builds.edit,
    headline=sheets.headline,
    sheet=sheets.sheet,
    stats=builds.stats,
    set_stat=builds.set_stat,
    points="sp",
    damage=health.hurt,
    rest=health.rest,
    npc=Npc,
    edit_stat_block=builds.edit_stat_block,
    npc_numbers=sheets.npc_numbers,
    conditions=CONDITIONS,
    make_effect=health.make_effect,
    attack=attacks.attack,
    strike=attacks.strike,
    again=attacks.again,
    fix=attacks.fix,
    turn_controls=trick_buttons.turn_controls,
    referee=rulings.referee,
    reopened=rulings.reopened,
    export=files.export,
    unpack=files.unpack,
    verify=integrity.verify,
    odds=odds.odds,
    topics=topics.topics,
    npc_form=building.NpcForm,
    die_sides=100,
    tallies={
        "dealt": ("Hit dealt", "Hits dealt"),
        "attacks": ("attack", "attacks"),
        "hits": ("hit", "hits"),
        "crits": ("crit", "crits"),
        "knock-outs": ("knock-out", "knock-outs"),
    },
)
