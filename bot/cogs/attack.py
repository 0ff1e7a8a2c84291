from discord import app_commands
from discord.ext import commands

from bot.cogs.options import options
from bot.commands.common import attacks
from bot.discord_io import Interaction
from bot.discord_io.dispatch import play
from rules.cybercore.bounds import Band, Edge


class Attacks(commands.Cog):
    @options(say="A line of narration for the card")
    @app_commands.command(description="Attack with your equipped weapon; no option is needed")
    async def attack(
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
        say: str | None = None,
        dice: str | None = None,
        force: bool | None = None,
        character: str | None = None,
    ) -> None:
        await play(interaction, attacks.attack)
