from discord import app_commands
from discord.ext import commands

from bot.cogs.options import Option, options
from bot.commands.common import gm, history, suggestions
from bot.commands.cybercore import suggestions as cybercore
from bot.commands.cybercore import trick_shop
from bot.discord_io import Interaction
from bot.discord_io.completion import one, several
from bot.discord_io.dispatch import play
from rules.cybercore.bounds import Band
from rules.cybercore.plan import Verdict

_WHO = Option("A character or an NPC", one(suggestions.actors))


class Gm(commands.Cog):
    group = app_commands.Group(name="gm", description="A GM's tools")

    @options(
        who=_WHO,
        stat=Option("The number to change", one(suggestions.stats)),
        value="A value such as 7, or a change such as +2 or -1",
        weapon=Option(
            "For familiarity: the weapon; the equipped one by default",
            one(suggestions.by_game(cybercore=cybercore.known_weapons)),
        ),
    )
    @group.command(name="set", description="Change one number on a sheet")
    async def set_stat(
        self, interaction: Interaction, who: str, stat: str, value: str, weapon: str | None = None
    ) -> None:
        await play(interaction, gm.set_stat, who, stat, value)

    @options(
        sp="Cybercore: skill points for each",
        cp="D6: Character Points for each",
        who=Option("Characters, with commas; everyone by default", several(suggestions.characters)),
    )
    @group.command(description="Award points to spend")
    async def award(
        self, interaction: Interaction, sp: int | None = None, cp: int | None = None, who: str | None = None
    ) -> None:
        await play(interaction, gm.award, who)

    @options(
        name=Option("The house rule", one(suggestions.house_rules)),
        value=Option("Its new value, or default", one(suggestions.house_values)),
    )
    @group.command(description="List the house rules, or change one")
    async def rule(self, interaction: Interaction, name: str | None = None, value: str | None = None) -> None:
        await play(interaction, gm.rule, name, value)

    @options(who=_WHO, amount="Cybercore: Hits, before Grit and DR. D6: the wound's level")
    @group.command(description="Deal damage that comes from no attack")
    async def damage(self, interaction: Interaction, who: str, amount: int) -> None:
        await play(interaction, gm.damage, who, amount)

    @group.command(description="Let the party recover")
    async def rest(self, interaction: Interaction) -> None:
        await play(interaction, gm.rest)

    @options(target=Option("The right target", several(suggestions.targets)), result="Overrule the dice")
    @group.command(description="Correct the attack that was just made, keeping its roll")
    async def fix(
        self,
        interaction: Interaction,
        target: str | None = None,
        tl: int | None = None,
        range: Band | None = None,
        cover: bool | None = None,
        boon: int | None = None,
        bane: int | None = None,
        boost: int | None = None,
        result: Verdict | None = None,
    ) -> None:
        await play(interaction, history.fix)

    @options(trick=Option("The trick", one(cybercore.all_tricks)), name="Its name at your table")
    @group.command(name="rename-trick", description="Cybercore: give a trick another name")
    async def rename_trick(self, interaction: Interaction, trick: str, name: str) -> None:
        await play(interaction, trick_shop.rename, trick, name)
