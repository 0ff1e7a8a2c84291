"""The rules that go by a fight's clock."""

from rules.cybercore.playing import due
from rules.cybercore.playing.after import Aftermath
from rules.cybercore.playing.situation import Fighter, Situation
from rules.cybercore.world import Cybercore
from rules.dice import Dice
from rules.events import Event


def reach(world: Cybercore, moment: str, who: Fighter, dice: Dice) -> list[Event]:
    weapon, aftermath = world.in_hand(who), Aftermath(dice)
    if not who.down and (sources := due.sources(world, who, weapon)):
        aftermath.play(
            due.afforded(due.holding(Situation(world, who, weapon), sources, [moment]), [], aftermath.events)
        )
    return aftermath.events
