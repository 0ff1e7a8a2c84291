"""A result as the arguments that discord.py sends or edits a message with."""

import io
from collections.abc import Callable
from typing import Any

import discord

from bot.cards import attack, controls, lists, pools, recap, rolls
from bot.cards.card import Card
from bot.cards.text import clip, escape, length, names_a_user, quoted_narration
from bot.commands.common.recaps import Recap
from bot.commands.common.rolls import Revealed, RollResult
from bot.commands.cybercore.views import AttackResult
from bot.commands.d6.views import D6Result
from bot.engine.messages import Listing, Notice, Result

_CARDS: dict[type[Result], Callable[[Any], Card]] = {
    Notice: lists.notice,
    Listing: lists.listing,
    AttackResult: attack.attack,
    D6Result: pools.pools,
    Recap: recap.recap,
    RollResult: rolls.roll,
    Revealed: rolls.revealed,
}

CONTENT_LENGTH = 2000
EMBED_LENGTH = 6000


def to_send(result: Result, campaign: int) -> dict[str, Any]:
    card = _CARDS[type(result)](result)
    message: dict[str, Any] = {
        "content": card.content or _content(result, card.narration),
        "embeds": [_embed(card)] if card.lines or card.fields else [],
    }
    if buttons := [*result.controls, *card.controls]:
        message["view"] = controls.view(buttons, campaign)
    if files := [*result.files, *card.files]:
        message["files"] = [discord.File(io.BytesIO(file.content), file.name) for file in files]
    if result.ping:
        message["allowed_mentions"] = discord.AllowedMentions(users=[discord.Object(user) for user in result.ping])
    return message


def to_edit(result: Result, campaign: int) -> dict[str, Any]:
    return as_edit(to_send(result, campaign))


def as_edit(sent: dict[str, Any]) -> dict[str, Any]:
    message = {"view": None, **sent, "allowed_mentions": discord.AllowedMentions.none()}
    if files := message.pop("files", None):
        message["attachments"] = files
    return message


def struck_out(line: str) -> dict[str, Any]:
    content = f"~~{clip(escape(line), CONTENT_LENGTH - 20)}~~ (taken back)"
    return {"content": content, "embeds": [], "view": None, "attachments": []}


def _content(result: Result, narration: str | None) -> str:
    tail = "".join(f" <@{user}>" for user in result.ping) + (f" Posted in <#{result.see}>." if result.see else "")
    if narration and names_a_user(narration):
        tail += f"\n{clip(quoted_narration(narration), CONTENT_LENGTH * 3 // 4)}"
    return clip(escape(result.line), CONTENT_LENGTH - length(tail)) + tail


def _embed(card: Card) -> discord.Embed:
    """Each part within its own limit, and the description within what the other parts leave."""
    embed = discord.Embed(title=clip(card.title, 256) or None, colour=int(card.colour))
    footer = clip(card.footer, 500)
    room = EMBED_LENGTH - length(embed.title or "") - length(footer)
    said = [quoted_narration(card.narration)] if card.narration and not names_a_user(card.narration) else []
    description = "\n".join([*said, *card.lines]).strip()
    share = (room - min(length(description), 1000)) // max(len(card.fields), 1)
    for field in card.fields:
        name = clip(field.name, min(256, share // 3))
        value = clip("\n".join(field.lines), min(1024, share - length(name)))
        embed.add_field(name=name, value=value, inline=False)
        room -= length(name) + length(value)
    embed.description = clip(description, min(4096, room)) or None
    if footer:
        embed.set_footer(text=footer)
    if card.image:
        embed.set_image(url=f"attachment://{card.image}")
    return embed
