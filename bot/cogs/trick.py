from discord import app_commands
from discord.ext import commands

from bot.cogs.options import Option, options
from bot.cogs.skill import SKILL
from bot.commands.common import suggestions as shared
from bot.commands.cybercore import suggestions, trick_shop, tricks
from bot.discord_io import Interaction
from bot.discord_io.completion import one, several
from bot.discord_io.dispatch import play

_CHOICE = Option("Unblinking's trick, or Weapon Bond's damage type", one(suggestions.trick_choices))


class Tricks(commands.Cog):
    group = app_commands.Group(name="trick", description="Cybercore: maneuvers and tricks")

    @options(
        trick=Option("The trick", one(suggestions.tricks_to_buy)),
        skill=SKILL._replace(description="The skill to buy it through; your best by default"),
        choice=_CHOICE,
    )
    @group.command(description="Buy a trick with SP")
    async def buy(
        self,
        interaction: Interaction,
        trick: str,
        skill: str | None = None,
        choice: str | None = None,
        character: str | None = None,
    ) -> None:
        await play(interaction, trick_shop.buy, trick, skill, choice)

    @options(
        trick=Option("One of your tricks", one(suggestions.owned_tricks)),
        choice=_CHOICE._replace(description="Which Unblinking; the later one by default"),
    )
    @group.command(description="Give a trick back for its SP")
    async def refund(
        self, interaction: Interaction, trick: str, choice: str | None = None, character: str | None = None
    ) -> None:
        await play(interaction, trick_shop.refund, trick, choice)

    @options()
    @group.command(name="list", description="Show what you own, what you can buy, and what the rest still need")
    async def catalogue(self, interaction: Interaction, character: str | None = None) -> None:
        await play(interaction, trick_shop.catalogue)

    @options(name="The trick's name", sp="Its cost", text="What it does; using it posts this")
    @group.command(description="Buy a trick that Trusty does not know")
    async def custom(
        self, interaction: Interaction, name: str, sp: int, text: str, character: str | None = None
    ) -> None:
        await play(interaction, trick_shop.custom, name, sp, text)

    @options(
        trick=Option("One of your tricks", one(suggestions.usable_tricks)),
        target=Option("Against whom; several with commas for Spray and Pray", several(shared.targets)),
    )
    @group.command(description="Use a trick")
    async def use(
        self,
        interaction: Interaction,
        trick: str,
        target: str | None = None,
        dice: str | None = None,
        force: bool | None = None,
        character: str | None = None,
    ) -> None:
        await play(interaction, tricks.use, trick, target)
