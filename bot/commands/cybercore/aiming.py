"""An attack by taps: one menu of targets, with buttons for the weapon, the range and cover."""

from typing import NamedTuple, get_args

from bot.commands import acting, lookup, menus
from bot.commands.common import fights
from bot.commands.cybercore import CyberContext, attacks
from bot.engine import Button, Choice, Does, Menu, Who, button
from rules.cybercore import Character, Npc, Order
from rules.cybercore.bounds import Band
from rules.cybercore.playing.attacks import may_cover_an_area
from rules.cybercore.tricks import requirements
from rules.wording import series

BANDS = get_args(Band)
UNTRACKED = 0


class Aim(NamedTuple):
    """A button's arguments. A fight of 0 is good on any turn, and a weapon of 0 is the one in hand."""

    fight: int
    turn: int
    who: int
    weapon: int = 0
    band: int = 0
    cover: int = 0
    trick: str = ""


def _weapons(ctx: CyberContext, who: Character | Npc) -> list[Choice]:
    held = ctx.world.usable(who) if isinstance(who, Character) else who.weapons
    choices = [Choice(one.name or "Its usual attack", str(one.id), series(map(str, one.properties))) for one in held]
    return choices + [Choice("Its usual attack", "0")] * (isinstance(who, Npc) and who.equipped is None)


def begin(ctx: CyberContext, aim: Aim, page: int = 0) -> None:
    """Whoever has no one attack to assume picks it first."""
    who = ctx.world[aim.who]
    if len(_weapons(ctx, who)) > 1 and (isinstance(who, Npc) or ctx.world.equipped(who) is None):
        pick_a_weapon(ctx, *aim, 0)
    else:
        pick_a_target(ctx, *aim, page)


@button("aim", Who.PLAYER, Does.READ)
def pick_a_target(
    ctx: CyberContext, fight: int, turn: int, who_id: int, weapon_id: int, band: int, cover: int, key: str, page: int
) -> None:
    fights.check_turn(ctx, fight, turn)
    world, who, aim = ctx.world, lookup.controlled(ctx, who_id), Aim(fight, turn, who_id, weapon_id, band, cover, key)
    weapon, trick = world.weapon_of(who, weapon_id) or world.in_hand(who), requirements.by_key(world, who, key)
    choices = fights.target_choices(ctx, who, or_nobody=True)
    many = bool(choices) and (may_cover_an_area(world, who, weapon) or bool(trick and trick.target == "area"))
    choices += [Choice("Something else", str(UNTRACKED), "The table rules on the hit")] * (
        who.fight is None and not many
    )
    settings = [
        Button(f"Range: {BANDS[band]}", "aim", (*aim._replace(band=(band + 1) % len(BANDS)), 0)),
        Button(f"Cover: {'half' if cover else 'none'}", "aim", (*aim._replace(cover=1 - cover), 0)),
    ]
    if len(_weapons(ctx, who)) > 1:
        settings.insert(0, Button(f"With: {(weapon and weapon.name) or 'its usual attack'}", "aim-with", (*aim, 0)))
    menu = Menu("fire", aim, choices or fights.target_choices(ctx, who), many)
    menus.offer(
        ctx, "trick's target" if trick else "target", (trick or who).name, menu, Button("", "aim", aim), page, settings
    )


@button("aim-with", Who.PLAYER, Does.READ)
def pick_a_weapon(
    ctx: CyberContext, fight: int, turn: int, who_id: int, weapon_id: int, band: int, cover: int, key: str, page: int
) -> None:
    fights.check_turn(ctx, fight, turn)
    who, aim = lookup.controlled(ctx, who_id), Aim(fight, turn, who_id, weapon_id, band, cover, key)
    menus.offer(ctx, "weapon", who.name, Menu("aim-using", aim, _weapons(ctx, who)), Button("", "aim-with", aim), page)


@button("aim-using", Who.PLAYER, Does.READ)
def picked_a_weapon(
    ctx: CyberContext, fight: int, turn: int, who_id: int, _: int, band: int, cover: int, key: str, weapon_id: int
) -> None:
    pick_a_target(ctx, fight, turn, who_id, weapon_id, band, cover, key, 0)


@button("fire", Who.PLAYER, Does.CHANGE)
def fire(
    ctx: CyberContext, fight: int, turn: int, who_id: int, weapon: int, band: int, cover: int, key: str, *targets: int
) -> None:
    fights.check_turn(ctx, fight, turn)
    order = Order(
        attacker=acting.by_id(ctx, who_id).id,
        weapon=weapon or None,
        targets=[lookup.still_there(ctx, target).id for target in targets if target != UNTRACKED],
        range=BANDS[band] if band else None,
        cover=bool(cover),
        tricks=[key] if key else [],
    )
    attacks.carry_out(ctx, [order])
