"""Types commands and presses buttons in the demo server, and prints what Discord would show."""

import re
from collections.abc import Awaitable
from typing import Any

import discord
import simcord
from rich.console import Console, Group, RenderableType
from rich.markdown import Markdown
from rich.panel import Panel
from rich.text import Text

from bot.demo.server import DemoServer


def labels(message: discord.Message) -> list[str]:
    items = [item for row in message.components if isinstance(row, discord.ActionRow) for item in row.children]
    return [item.label or "" for item in items if isinstance(item, discord.Button)]


class Narrator:
    def __init__(self, demo: DemoServer, console: Console) -> None:
        self.demo, self.console = demo, console
        self.channel = demo.table
        """Where commands are typed, unless one says otherwise."""
        self._printed: dict[int, str] = {}

    def scene(self, title: str) -> None:
        self.console.print()
        self.console.rule(title)

    def turn_card(self) -> discord.Message:
        return [message for message in self.channel.history() if "End turn" in labels(message)][-1]

    async def type(
        self, who: simcord.MemberActor, command: str, where: simcord.ChannelHandle | None = None, /, **options: Any
    ) -> discord.Message:
        where = where or self.channel
        typed = "".join(f" {name}:{value}" for name, value in options.items())
        return await self._show(f"{who.name} in #{where.name}: /{command}{typed}", who.slash(where, command, **options))

    async def press(self, who: simcord.MemberActor, message: discord.Message, label: str) -> discord.Message:
        return await self._show(f"{who.name} presses [{label}]", who.click(message, label=label))

    async def choose(self, who: simcord.MemberActor, message: discord.Message, label: str) -> discord.Message:
        items = [item for row in message.components if isinstance(row, discord.ActionRow) for item in row.children]
        offered = [option for item in items if isinstance(item, discord.SelectMenu) for option in item.options]
        value = next(option.value for option in offered if option.label == label)
        return await self._show(f"{who.name} picks {label}", who.select(message, [value]))

    async def _show(self, what: str, doing: Awaitable[simcord.InteractionResult]) -> discord.Message:
        self.console.print(Text(f"\n{what}", style="bold cyan"))
        answer = (await doing).response
        assert answer is not None, f"no answer to: {what}"
        channels = self.demo.guild.channels.values()
        messages = [(message, str(channel.name)) for channel in channels for message in channel.history()]
        for message, channel in sorted(messages, key=lambda pair: pair[0].id):
            if self._printed.get(message.id) != message.content:
                edited = message.id in self._printed
                self._printed[message.id] = message.content
                self.console.print(self._panel(message, channel, edited=edited))
        return answer.message

    def _panel(self, message: discord.Message, channel: str, *, edited: bool) -> Panel:
        parts: list[RenderableType] = [self._markdown(message.content)]
        colour = "blue"
        for embed in message.embeds:
            colour = str(embed.colour or colour)
            blocks = [f"**{embed.title}**" if embed.title else "", embed.description or ""]
            blocks += [f"**{field.name}**\n{field.value}" for field in embed.fields]
            parts += [Text(), self._markdown("\n\n".join(blocks))]
            if embed.footer.text:
                parts.append(Text(embed.footer.text, style="dim"))
        extras = [f"[{label}]" for label in labels(message)] + [f"📎 {file.filename}" for file in message.attachments]
        if extras:
            parts.append(Text(" ".join(extras), style="bold"))
        title = f"#{channel}" + " (only they see this)" * message.flags.ephemeral + " (edited)" * edited
        return Panel(Group(*parts), title=title, title_align="left", border_style=colour)

    def _markdown(self, text: str) -> Markdown:
        demo = self.demo
        known = {str(who.id): f"@{who.name}" for who in (demo.gm, demo.kai, demo.mo)}
        known |= {str(channel.id): f"#{channel.name}" for channel in demo.guild.channels.values()}
        text = re.sub(r"<[@#](\d+)>", lambda mention: known.get(mention[1], "someone"), text)
        # Discord keeps every line break, and ends a quote with its line.
        return Markdown(re.sub(r"(?m)^(> .*)$", "\\1\n", text).replace("\n", "  \n"))
