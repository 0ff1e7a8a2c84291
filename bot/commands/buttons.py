"""Where each button and menu joins the path of its slash command."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from typing import Any

from bot.commands.common import (
    attacks,
    campaign_setup,
    campaigns,
    characters,
    fights,
    gm,
    log,
    npcs,
    privacy,
    rolls,
    turn_buttons,
)
from bot.commands.cybercore import rulings, trick_buttons, trick_shop, weapon_lists
from bot.engine.engine import Action, Engine
from bot.engine.messages import Outcome
from bot.engine.request import Request
from rules import Refusal

Handler = Callable[..., Awaitable[None] | None]

IN_A_CAMPAIGN: dict[str, Handler] = {
    "again": attacks.again,
    "ruling": rulings.decide,
    "push": rulings.decide,
    "tricks": trick_buttons.menu,
    "trick": trick_buttons.chosen,
    "trick-page": trick_buttons.targets_page,
    "trick-at": trick_buttons.at,
    "offer": trick_buttons.offer,
    "react": trick_buttons.react,
    "react-page": trick_buttons.react_page,
    "end-turn": turn_buttons.end_turn,
    "targets": turn_buttons.targets,
    "attacker": turn_buttons.attacker,
    "strike": turn_buttons.strike,
    "repeat": turn_buttons.repeat,
}

PAGED: dict[str, Action] = {
    "campaign info": campaigns.info,
    "character list": characters.roster,
    "familiarity": weapon_lists.familiarity,
    "fight status": fights.status,
    "gm rule": gm.rule,
    "log": log.show,
    "npc list": npcs.roster,
    "sheet": characters.sheet,
    "trick list": trick_shop.catalogue,
    "weapon list": weapon_lists.inventory,
}


async def _turn_page(engine: Engine, request: Request, command: str, subject: str, page: str) -> Outcome:
    def list_again(ctx: Any) -> Awaitable[None] | None:
        ctx.subject, ctx.page = int(subject), int(page)
        return PAGED[command](ctx)

    # Asking as the command itself gives the page exactly that command's rights.
    outcome = await engine.play(replace(request, command=command), list_again)
    outcome.in_place = True
    return outcome


async def _delete(engine: Engine, request: Request, asker: str) -> Outcome:
    if int(asker) != request.user:
        raise Refusal("Only whoever ran /campaign delete can confirm it.")
    return await campaign_setup.delete(engine, request)


AT_THE_TABLE: dict[str, Callable[..., Awaitable[Outcome]]] = {
    "page": _turn_page,
    "delete": _delete,
    "reveal": rolls.reveal,
    "forget": privacy.forget,
}


async def press(engine: Engine, request: Request, args: Sequence[str]) -> Outcome:
    action = request.command.removeprefix("button ")
    if action in AT_THE_TABLE:
        return await AT_THE_TABLE[action](engine, request, *args)
    return await engine.play(request, lambda ctx: IN_A_CAMPAIGN[action](ctx, *args))
