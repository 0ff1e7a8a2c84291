"""The D6 game's answers to what the shared commands ask."""

from bot.commands.d6 import attacks, builds, health, odds, sheets, topics
from bot.commands.game import Game
from bot.engine.messages import Row
from rules.d6 import D6, Character, Npc, Referee, building, integrity
from rules.d6.fighters import CONDITIONS
from rules.d6.house import Settings
from rules.turns import Fight

SKILL_GAME: Game[D6, Character, Npc] = Game(
    title="the D6 skill game",
    world=D6,
    settings=Settings,
    kinds={"characters": Character, "npcs": Npc, "stat_blocks": Npc, "fights": Fight},
    first_steps=[
        Row("/character create", "makes your character; skills:Dodge 3D, Sneak 2D+1 types in a finished one"),
        Row("/d6 raise", "spends starting pips, and later CP"),
        Row("/check", "rolls one skill, or two together"),
        Row("/d6 weapon, /d6 attack", "arm them, and fight an NPC from /d6 npc"),
    ],
    create_character=builds.create,
    edit_character=builds.edit,
    referee=lambda ctx: Referee(ctx.world, ctx.dice),
    headline=sheets.headline,
    sheet=sheets.sheet,
    stats=builds.stats,
    set_stat=builds.set_stat,
    points="cp",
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
    verify=integrity.verify,
    odds=odds.odds,
    topics=topics.topics,
    npc_form=building.NpcForm,
    die_sides=6,
    tallies={
        "passed": ("check passed", "checks passed"),
        "attacks": ("attack", "attacks"),
        "hits": ("hit", "hits"),
        "wounds dealt": ("wound dealt", "wounds dealt"),
        "knock-outs": ("knock-out", "knock-outs"),
        "wounds taken": ("wound taken", "wounds taken"),
        "checks": ("check", "checks"),
    },
)
