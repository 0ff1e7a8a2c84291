from discord import app_commands
from discord.ext import commands

from bot.cogs.options import Option, options
from bot.commands.common import effects, suggestions
from bot.discord_io import Interaction
from bot.discord_io.completion import one
from bot.discord_io.dispatch import play

_WHO = Option("The bearer; your character by default", one(suggestions.actors))


class Effects(commands.Cog):
    group = app_commands.Group(name="effect", description="Conditions and other effects")

    @options(
        name=Option("A condition, or any name", one(suggestions.conditions)),
        who=_WHO,
        bonus="A flat number such as +5 in Cybercore, or a die code such as -1D in D6",
        incoming="It applies to attacks on the bearer, and not to the bearer's own",
        rounds="How many rounds it lasts; until removed by default",
    )
    @group.command(description="Apply a condition or a named effect")
    async def add(
        self,
        interaction: Interaction,
        name: str,
        who: str | None = None,
        boon: int | None = None,
        bane: int | None = None,
        boost: int | None = None,
        bonus: str | None = None,
        incoming: bool | None = None,
        rounds: int | None = None,
    ) -> None:
        await play(interaction, effects.add, name, who, rounds)

    @options(name=Option("The effect", one(suggestions.effects)), who=_WHO)
    @group.command(description="End an effect")
    async def remove(self, interaction: Interaction, name: str, who: str | None = None) -> None:
        await play(interaction, effects.remove, name, who)
