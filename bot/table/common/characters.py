"""Characters and their players, in either game."""

from bot.table import lookup, turn_cards
from bot.table.act import AnyAct
from bot.table.common import fights
from bot.table.results import Listing, Notice, Row, Section
from bot.table.seating import Player
from rules import Refusal, limits, names, npcs
from rules.combatant import PlayerCharacter
from rules.wording import count


def create(act: AnyAct, name: str) -> None:
    limits.CHARACTERS.check(len(act.world.characters) + 1)
    character = act.game.create_character(act, _free_name(act, name))
    _hand_to(act, character, act.head.enrol(act.request.user))
    _announce_sheet(act, f"{character.name} joins {act.head.name}: {act.game.headline(character)}.", character)


def edit(act: AnyAct, name: str | None) -> None:
    character = lookup.character(act)
    was = character.model_dump()
    if name is not None:
        character.name = _free_name(act, name, character)
    act.game.edit_character(act, character)
    changed = [field.replace("_", " ") for field, value in character.model_dump().items() if value != was[field]]
    if not changed:
        raise Refusal(f"That would change nothing on {character.name}'s sheet. Give an option with a new value.")
    _announce_sheet(act, f"{character.name}'s sheet is edited: {', '.join(changed)}.", character)


def _announce_sheet(act: AnyAct, line: str, character: PlayerCharacter) -> None:
    act.announce(Listing(line, character.name, act.game.sheet(act.world, character), source=("sheet", character.id)))


def _free_name(act: AnyAct, typed: str, bearer: PlayerCharacter | None = None) -> str:
    name = names.clean(typed)
    for other in (act.world[who] for who in names.exact(name, lookup.all_names(act))):
        if not act.is_gm and not lookup.on_stage(other):
            npcs.renumber(act.world, other)  # a refusal would give that NPC away
        elif other is not bearer:
            raise Refusal(f"There is already someone called {other.name}. Pick another name.")
    return name


def use(act: AnyAct, name: str) -> None:
    character = lookup.character(act, name)
    member = act.head.enrol(act.request.user)
    act.players[member] = Player(id=member, active=character.id)
    act.announce(Notice(f"{character.name} is now the active character."))


def assign(act: AnyAct, name: str, user: int, is_bot: bool) -> None:
    if is_bot:
        raise Refusal("A bot cannot play a character. Pick a person.")
    character = lookup.character(act, name)
    _release(act, character)
    _hand_to(act, character, act.head.enrol(user))
    act.announce(Notice(f"{character.name} has a new player.", [Row("Player", users=[user])]))


def delete(act: AnyAct, name: str) -> None:
    character = lookup.character(act, name)
    _release(act, character)
    news = fights.withdraw(act, [character], for_good=True)
    act.announce(Notice(f"{character.name} is deleted. /undo brings them back.", news))


def _hand_to(act: AnyAct, character: PlayerCharacter, member: int) -> None:
    character.owner = member
    act.players[member] = Player(id=member, active=character.id)


def _release(act: AnyAct, character: PlayerCharacter) -> None:
    """Whoever was playing this character goes back to their newest other one."""
    character.owner = None
    for player in list(act.players.values()):
        if player.active == character.id:
            others = [other.id for other in act.world.characters.values() if other.owner == player.id]
            if others:
                player.active = max(others)
            else:
                del act.players[player.id]


def roster(act: AnyAct) -> None:
    active = {character.id for character in lookup.active_characters(act)}
    rows = []
    for character in act.world.characters.values():
        user = act.head.user_of(character.owner)
        state = "unassigned" if user is None else "active" if character.id in active else "resting"
        rows.append(Row(character.name, f"{act.game.headline(character)} · {state}", users=[user] if user else []))
    line = f"{act.head.name} has {count(len(rows), 'character')}."
    act.show(Listing(line, "Characters", [Section("", rows or ["Make the first with /character create."])]))


def sheet(act: AnyAct) -> None:
    who = lookup.actor(act)
    effects = Section("Effects", [turn_cards.describe(effect, act.world.fight_of(who)) for effect in who.seen_effects])
    listing = Listing(f"{who.name}: {who.vitals}.", who.name, [*act.game.sheet(act.world, who), effects])
    if act.conceals(who) or not lookup.on_stage(who):
        act.confide(listing)
    else:
        act.show(listing)
