from discord import app_commands
from discord.ext import commands

from bot.cogs.options import Option, options
from bot.commands.common import fights, suggestions
from bot.discord_io import Interaction
from bot.discord_io.completion import one, several
from bot.discord_io.dispatch import play
from rules.house import TurnOrder

_WHO = Option("Your character by default; a GM may name anyone, or a group", several(suggestions.actors_and_groups))


class Fights(commands.Cog):
    group = app_commands.Group(name="fight", description="Turn order")

    @options(
        group=Option("NPCs who wait off stage, to bring on", one(suggestions.groups)),
        order="By initiative or by sides; the house rule turn_order by default",
    )
    @group.command(description="GM: start a fight with the active characters and the NPCs on stage")
    async def start(self, interaction: Interaction, group: str | None = None, order: TurnOrder | None = None) -> None:
        await play(interaction, fights.start, group, order)

    @group.command(description="GM: end the fight")
    async def end(self, interaction: Interaction) -> None:
        await play(interaction, fights.end)

    @group.command(name="next", description="End the turn")
    async def end_turn(self, interaction: Interaction) -> None:
        await play(interaction, fights.end_turn)

    @group.command(description="Show the turn card; in the GM channel, with every number")
    async def status(self, interaction: Interaction) -> None:
        await play(interaction, fights.status)

    @options(who=_WHO)
    @group.command(description="Join the running fight")
    async def join(self, interaction: Interaction, who: str | None = None) -> None:
        await play(interaction, fights.join, who)

    @options(who=_WHO)
    @group.command(description="Leave the fight")
    async def leave(self, interaction: Interaction, who: str | None = None) -> None:
        await play(interaction, fights.leave, who)

    @options(who=_WHO._replace(description="A combatant, or a group"), initiative="The new initiative")
    @group.command(description="GM: move someone in the order")
    async def order(self, interaction: Interaction, who: str, initiative: int) -> None:
        await play(interaction, fights.reorder, who, initiative)

    @options()
    @group.command(description="Spend an Action on moving")
    async def move(self, interaction: Interaction, force: bool | None = None, character: str | None = None) -> None:
        await play(interaction, fights.move)
