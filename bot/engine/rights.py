"""Who may use each command and button. Whatever is not listed is denied."""

from enum import Enum, auto
from typing import TYPE_CHECKING, NamedTuple

from bot.engine.meta import System
from bot.engine.request import Request
from rules import Refusal

if TYPE_CHECKING:
    from bot.engine.context import Context


class Who(Enum):
    ANYONE = auto()
    """Even in a DM."""
    MEMBER = auto()
    """Anyone in a server, with or without a campaign."""
    PLAYER = auto()
    """Anyone in a campaign's channel. Looking a character up checks whose it is."""
    EDITOR = auto()
    """A player under `sheet_edits open`; otherwise a GM."""
    GM = auto()
    MANAGER = auto()
    """A GM, or a member with Manage Server."""
    LINKER = auto()
    """A GM or, for a campaign that has no channel, a member with Manage Server."""


class Does(Enum):
    READ = auto()
    CHANGE = auto()
    CHANGE_FOR_GOOD = auto()
    """Journaled, but passed over by undo."""


class Right(NamedTuple):
    who: Who
    does: Does
    game: System | None = None

    @property
    def is_a_players_move(self) -> bool:
        return self.does is Does.CHANGE and self.who in (Who.PLAYER, Who.EDITOR)


def _grant(who: Who, does: Does, commands: str, game: System | None = None) -> dict[str, Right]:
    return dict.fromkeys(commands.split(", "), Right(who, does, game))


RIGHTS = {
    **_grant(Who.ANYONE, Does.READ, "help, rules, roll, button reveal, forget-me"),
    **_grant(Who.ANYONE, Does.CHANGE_FOR_GOOD, "button forget"),
    **_grant(Who.MEMBER, Does.CHANGE_FOR_GOOD, "campaign create, campaign import"),
    **_grant(Who.PLAYER, Does.READ, "sheet, character list, odds, button page"),
    **_grant(Who.GM, Does.CHANGE, "session start, session end, npc import"),
    **_grant(Who.PLAYER, Does.CHANGE, "character use, attack, button again"),
    **_grant(Who.EDITOR, Does.CHANGE, "character create, character edit, character delete"),
    **_grant(Who.GM, Does.READ, "campaign export"),
    **_grant(Who.GM, Does.CHANGE, "character assign, gm set, gm award, gm rule"),
    **_grant(Who.LINKER, Does.CHANGE_FOR_GOOD, "campaign link"),
    **_grant(Who.MANAGER, Does.READ, "campaign info, campaign delete"),
    **_grant(Who.MANAGER, Does.CHANGE_FOR_GOOD, "campaign gm, campaign unlink, button delete"),
    # Fights
    **_grant(Who.PLAYER, Does.READ, "fight status, log, button targets, button attacker"),
    **_grant(Who.PLAYER, Does.CHANGE, "fight next, fight join, fight leave, fight move, effect add, effect remove"),
    **_grant(Who.PLAYER, Does.CHANGE, "button end-turn, button strike, button repeat"),
    **_grant(Who.PLAYER, Does.CHANGE_FOR_GOOD, "undo"),
    **_grant(Who.GM, Does.READ, "npc list"),
    **_grant(Who.GM, Does.CHANGE, "fight start, fight end, fight order, npc add, npc attack, npc remove"),
    **_grant(Who.GM, Does.CHANGE, "gm damage, gm rest, gm fix"),
    # Cybercore
    **_grant(Who.PLAYER, Does.READ, "familiarity, weapon list", "cybercore"),
    **_grant(Who.PLAYER, Does.CHANGE, "skill train, weapon equip, weapon reload", "cybercore"),
    **_grant(Who.PLAYER, Does.CHANGE, "weapon drop, weapon take, weapon give", "cybercore"),
    **_grant(Who.EDITOR, Does.CHANGE, "skill refund, weapon add, weapon edit, weapon delete", "cybercore"),
    **_grant(Who.EDITOR, Does.CHANGE, "button ruling, trick refund, trick custom, weapon import", "cybercore"),
    **_grant(Who.PLAYER, Does.READ, "trick list, button tricks, button trick-page, button react-page", "cybercore"),
    **_grant(Who.PLAYER, Does.CHANGE, "trick buy, trick use, weapon grip, weapon tune, button push", "cybercore"),
    **_grant(Who.PLAYER, Does.CHANGE, "button trick, button trick-at, button offer, button react", "cybercore"),
    **_grant(Who.GM, Does.CHANGE, "gm rename-trick", "cybercore"),
    # D6
    **_grant(Who.PLAYER, Does.CHANGE, "check, d6 raise, d6 specialize, d6 finish, d6 equip, d6 defense", "d6"),
    **_grant(Who.PLAYER, Does.CHANGE, "d6 attack, d6 resist, d6 command, d6 demoralize, d6 treat", "d6"),
    **_grant(Who.EDITOR, Does.CHANGE, "d6 refund, d6 weapon, d6 drop, d6 armor, d6 native", "d6"),
    **_grant(Who.GM, Does.CHANGE, "d6 npc, d6 new-skill", "d6"),
}

HEAVY = {"npc add", "d6 npc", "npc import", "weapon import", "npc attack", "undo", "gm fix", "log", "session end"}
"""Commands that can take long even in a small campaign."""
GM_OPTIONS = ("force", "value")


def admit(request: Request) -> None:
    """The checks that need no campaign, which every command, button and autocomplete meets first."""
    right = RIGHTS.get(request.command)
    if right is None:
        raise Refusal("Trusty does not know that command or button. /help lists what it can do.")
    if request.guild is None and right.who is not Who.ANYONE:
        raise Refusal("Campaigns live in a server. Use this command in your campaign's channel.")
    if not request.has_bot and right.who is not Who.ANYONE:
        raise Refusal("Campaigns need Trusty in this server. Ask a member with Manage Server to add it.")


def check(ctx: "Context") -> None:
    right = RIGHTS[ctx.request.command]
    if right.game not in (None, ctx.meta.system):
        raise Refusal(f"That belongs to the other game: {ctx.meta.name} plays {ctx.game.title}. See /help.")
    house, options = ctx.world.settings.house, ctx.request.options
    if not ctx.is_gm:
        _check_player(ctx, right.who)
    if "dice" in options and house.typed_dice != "everyone" and not (ctx.is_gm and house.typed_dice == "gm"):
        who = "Only a GM" if house.typed_dice == "gm" else "Nobody"
        raise Refusal(f"{who} may type dice here (the house rule typed_dice). Leave dice out, and Trusty rolls.")


def _check_player(ctx: "Context", who: Who) -> None:
    if who is Who.GM or (who is Who.LINKER and not ctx.meta.may_link(ctx.request)):
        raise Refusal(f"Only a GM of {ctx.meta.name} can do that. Ask one, or have them run /campaign gm.")
    if who is Who.MANAGER and not ctx.request.manages_server:
        raise Refusal(f"That takes a GM of {ctx.meta.name}, or a member with Manage Server. Ask one of them.")
    if who is Who.EDITOR and ctx.world.settings.house.sheet_edits == "gm":
        raise Refusal("Only a GM can do that here (the house rule sheet_edits). Ask one.")
    for option in GM_OPTIONS:
        if ctx.request.options.get(option) not in (None, False):
            raise Refusal(f"Only a GM can use {option}. Leave it out, or ask one.")
