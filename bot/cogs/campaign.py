from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs.options import Option, options
from bot.commands.common import campaign_setup, campaigns, suggestions
from bot.discord_io import Interaction, files, permissions
from bot.discord_io.completion import Completer
from bot.discord_io.dispatch import play, visit
from bot.engine.meta import Role, System
from bot.files import importing


class Campaign(commands.Cog):
    group = app_commands.Group(name="campaign", description="Campaigns, their channels and their GMs")

    @options(name="The campaign's name", system="The game; cybercore by default")
    @group.command(description="Start a campaign in this channel, with you as its GM")
    async def create(self, interaction: Interaction, name: str, system: System = "cybercore") -> None:
        await visit(interaction, campaign_setup.create, name, system, permissions.missing(interaction.app_permissions))

    @options(
        name=Option("A campaign that you are GM of", Completer(suggestions.campaigns)),
        role="play by default; gm makes this your private screen",
    )
    @group.command(description="Add this channel to a campaign")
    async def link(self, interaction: Interaction, name: str, role: Role = "play") -> None:
        missing = permissions.missing(interaction.app_permissions)
        await visit(interaction, campaign_setup.link, name, role, missing, permissions.everyone_reads(interaction))

    @group.command(description="Take this channel out of its campaign")
    async def unlink(self, interaction: Interaction) -> None:
        await visit(interaction, campaign_setup.unlink)

    @options(user="The member", remove="Take the role away instead")
    @group.command(description="Make someone a GM of this campaign")
    async def gm(self, interaction: Interaction, user: discord.User, remove: bool = False) -> None:
        await play(interaction, campaigns.set_gm, user.id, user.bot, remove)

    @group.command(description="Show this campaign's game, GMs and channels")
    async def info(self, interaction: Interaction) -> None:
        await play(interaction, campaigns.info)

    @group.command(description="Delete this campaign, after you confirm and get its export")
    async def delete(self, interaction: Interaction) -> None:
        await play(interaction, campaigns.ask_to_delete)

    @group.command(description="Save this campaign as a file")
    async def export(self, interaction: Interaction) -> None:
        await play(interaction, campaigns.export)

    @options(file="A file from /campaign export", name="A new name for the campaign")
    @group.command(name="import", description="Restore an export in this channel, with you as its GM")
    async def restore(self, interaction: Interaction, file: discord.Attachment, name: str | None = None) -> None:
        present, missing = (
            partial(files.members_among, interaction.guild),
            permissions.missing(interaction.app_permissions),
        )
        await visit(interaction, importing.restore, files.attachment(file), name, present, missing)
