"""Cybercore's answers to what the shared commands ask."""

from collections.abc import Sequence

from bot.commands.cybercore import CyberContext, attacks, rulings, topics, tricks
from bot.commands.game import Game, Topics
from bot.engine import Button, Result
from bot.engine.summary import SavedOrder
from bot.store.records import Change
from rules import Fight
from rules.combatant import Combatant
from rules.cybercore import Character, Cybercore, Npc, Order, Referee, Weapon
from rules.cybercore.building import CHARACTER_STATS, NPC_STATS
from rules.cybercore.effects import CONDITIONS
from rules.cybercore.house import Settings
from rules.cybercore.plan import Waiting

KINDS = {
    "characters": Character,
    "npcs": Npc,
    "stat_blocks": Npc,
    "fights": Fight,
    "weapons": Weapon,
    "waiting": Waiting,
}


class CybercoreGame(Game[Cybercore]):
    title = "Cybercore"
    world, settings, kinds = Cybercore, Settings, KINDS  # type: ignore[assignment]
    points, conditions, die_sides, score = "sp", CONDITIONS, 100, "dealt"

    def referee(self, ctx: CyberContext) -> Referee:
        return rulings.referee(ctx)

    def stats(self, who: Combatant) -> Sequence[str]:
        return (*CHARACTER_STATS, "familiarity") if isinstance(who, Character) else NPC_STATS

    def strike(self, ctx: CyberContext, attacker: int, target: int) -> None:
        attacks.carry_out(ctx, [Order(attacker=attacker, targets=[target])])

    def again(self, ctx: CyberContext, orders: Sequence[SavedOrder]) -> None:
        attacks.again(ctx, orders)

    def topics(self, world: Cybercore) -> Topics:
        return topics.topics(world)

    def turn_buttons(self, ctx: CyberContext, fight: Fight) -> list[Button]:
        return tricks.on_the_turn_card(ctx, fight)

    async def reopened(self, ctx: CyberContext, snapshot: Sequence[Change]) -> list[Result]:
        return await rulings.reopened(ctx, snapshot)
