"""From typed names to characters and NPCs, within what the caller may see and control."""

from typing import TypeVar

from bot.table.act import Act, AnyAct
from bot.table.rights import RIGHTS
from rules import Refusal, names
from rules.combatant import Combatant, NonPlayer, PlayerCharacter
from rules.house import Settings
from rules.world import World

C = TypeVar("C", bound=PlayerCharacter)
N = TypeVar("N", bound=NonPlayer)
ActOn = Act[World[C, N, Settings]]


def character_names(act: AnyAct) -> dict[int, str]:
    return act.draft.shelves["characters"].names()


def all_names(act: AnyAct) -> dict[int, str]:
    return character_names(act) | act.draft.shelves["npcs"].names()


def on_stage(who: Combatant) -> bool:
    return not isinstance(who, NonPlayer) or who.on_stage


def public_names(act: AnyAct) -> dict[int, str]:
    """Everyone that the players know of."""
    return character_names(act) | {npc.id: npc.name for npc in act.world.npcs.values() if npc.on_stage}


def controls(act: AnyAct, who: Combatant) -> bool:
    return act.is_gm or owns(act, who)


def owns(act: AnyAct, who: Combatant) -> bool:
    return isinstance(who, PlayerCharacter) and act.member is not None and who.owner == act.member


def controlled(act: ActOn[C, N], who: int, *, settle: bool = True) -> C | N:
    """The combatant with this id, if the caller may act for them. Acting for them closes what they left open."""
    found = act.world.get(who)
    if found is None or not (act.is_gm or on_stage(found)):
        raise Refusal("That character is no longer in play. /character list shows who is.")
    if not controls(act, found):
        raise Refusal(f"{found.name} is not yours. Only their player or a GM can do that.")
    act.subject = found.id
    if settle and RIGHTS[act.request.command].is_a_players_move:
        act.game.referee(act).settle(found)
    return found


def actor(act: ActOn[C, N], typed: str | None = None) -> C | N:
    """Who a command is about: the `character` option, or else the caller's active character."""
    typed = typed or act.request.options.get("character")
    if act.subject:
        return controlled(act, act.subject)
    if typed:
        known = all_names(act) if act.is_gm else character_names(act)
        return controlled(act, names.find(typed, known, "character", "/character list shows them all."))
    if act.member is not None and (player := act.players.get(act.member)):
        return controlled(act, player.active)
    advice = ", or name one with the character option" if act.is_gm else ""
    raise Refusal(f"You have no character in {act.head.name} yet. Make one with /character create{advice}.")


def character(act: ActOn[C, N], typed: str | None = None) -> C:
    found = actor(act, typed)
    if found.id not in act.world.characters:
        raise Refusal(f"{found.name} is an NPC, and that is for player characters. /gm set changes an NPC.")
    return act.world.characters[found.id]


def any_character(act: ActOn[C, N], typed: str) -> C:
    """Anyone's character, as the receiver of something."""
    return act.world.characters[names.find(typed, character_names(act), "character", "/character list shows them all.")]


def anyone(act: ActOn[C, N], typed: str) -> C | N:
    """For a GM's commands, which reach off stage too."""
    return act.world[names.find(typed, all_names(act), "character or NPC")]


def target(act: ActOn[C, N], typed: str, hint: str = "") -> C | N:
    """Someone on stage. What is off stage shows in no match and no suggestion."""
    for who in names.exact(typed, all_names(act)):  # the usual case, which parses one record
        if on_stage(act.world[who]):
            return act.world[who]
        if act.is_gm:
            raise Refusal(f"{act.world[who].name} is off stage. Bring them on with /fight join or /fight start.")
    return act.world[names.find(typed, public_names(act), "target", hint)]


def listed(act: AnyAct, typed: str) -> list[str]:
    """The names in a list with commas. Only where there is a comma does it matter whose names hold one."""
    return names.split(typed, all_names(act).values() if "," in names.plain(typed) else ())


def targets(act: ActOn[C, N], typed: str, hint: str = "") -> list[C | N]:
    found = [target(act, name, hint) for name in listed(act, typed)]
    if not found:
        raise Refusal("Name at least one target.")
    if len({who.id for who in found}) < len(found):
        raise Refusal("Someone is named twice. Name each only once.")
    return found


def active_characters(act: ActOn[C, N]) -> list[C]:
    active = {player.active for player in act.players.values() if player.id in act.head.members}
    return [act.world.characters[who] for who in sorted(active)]


def is_label(act: AnyAct, typed: str) -> bool:
    """Whether a target is only a word for the card, and nobody that the campaign tracks."""
    known = all_names(act) if act.is_gm else public_names(act)
    return not any(names.candidates(name, known) for name in names.split(typed, known.values()))


def last_target(act: ActOn[C, N], attacker: Combatant) -> C | N | None:
    """Their last target, while that one stands."""
    found = act.world.get(attacker.last_target)
    return found if found and on_stage(found) and not found.down else None


def still_there(act: ActOn[C, N], who: int) -> C | N:
    """A target that a button names by id."""
    found = act.world.get(who)
    if found is None or not on_stage(found):
        raise Refusal("That target is no longer there. Pick another.")
    return found


def groups(act: AnyAct) -> list[str]:
    return list({names.key(npc.group): npc.group for npc in act.world.npcs.values() if npc.group}.values())


def group(act: ActOn[C, N], typed: str) -> list[N]:
    wanted = names.key(names.pick(typed, groups(act), "group", "/npc add makes one with its group option."))
    return [npc for npc in act.world.npcs.values() if npc.group and names.key(npc.group) == wanted]


def members(act: ActOn[C, N], typed: str) -> list[C | N]:
    """For a GM: one combatant, or everyone in a group."""
    known: dict[int | str, str] = dict(all_names(act).items())
    if not names.exact(typed, known):
        known |= {name: name for name in groups(act)}
    found = names.find(typed, known, "character, NPC or group")
    return [act.world[found]] if isinstance(found, int) else [*group(act, found)]
