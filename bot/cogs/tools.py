from discord import app_commands
from discord.ext import commands

from bot.cogs.options import Option, options
from bot.commands.common import guide, odds, privacy, reference, rolls
from bot.discord_io import Interaction
from bot.discord_io.completion import Completer
from bot.discord_io.dispatch import visit
from rules.cybercore.bounds import Band, Edge


class Tools(commands.Cog):
    @app_commands.command(name="help", description="How to start, and where to find things")
    async def help_page(self, interaction: Interaction) -> None:
        await visit(interaction, guide.help_page)

    @options(topic=Option("A trick, skill, Core, condition or house rule", Completer(reference.suggest)))
    @app_commands.command(description="Look a rule up, with this campaign's values")
    async def rules(self, interaction: Interaction, topic: str) -> None:
        await visit(interaction, reference.look_up, topic)

    @options(expression="Such as 2d6+3, 4d6kh3, d% or 3d6! fire", secret="Only you see it, until you press Reveal")
    @app_commands.command(description="Roll any dice, anywhere")
    async def roll(self, interaction: Interaction, expression: str, secret: bool = False) -> None:
        await visit(interaction, rolls.roll, expression, secret)

    @options()
    @app_commands.command(description="The exact chances of an attack or a check, without rolling it")
    async def odds(
        self,
        interaction: Interaction,
        target: str | None = None,
        weapon: str | None = None,
        tl: int | None = None,
        range: Band | None = None,
        cover: bool | None = None,
        boon: int | None = None,
        bane: int | None = None,
        boost: int | None = None,
        edge: Edge | None = None,
        trick: str | None = None,
        skill: str | None = None,
        plus: str | None = None,
        difficulty: int | None = None,
        task: str | None = None,
        modifier: str | None = None,
        specialization: str | None = None,
        bonus: str | None = None,
        against: str | None = None,
        against_skill: str | None = None,
        force: bool | None = None,
        character: str | None = None,
    ) -> None:
        await visit(interaction, odds.ask)

    @app_commands.command(name="forget-me", description="Erase your Discord id and your narration from every campaign")
    async def forget_me(self, interaction: Interaction) -> None:
        await visit(interaction, privacy.ask)
