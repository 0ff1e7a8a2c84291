"""Characters and their players, in either game."""

from bot.commands import lookup, turn_cards
from bot.commands.common import fights
from bot.engine.context import Context
from bot.engine.messages import Listing, Notice, Row, Section
from bot.engine.state import Player
from rules import Refusal, limits, names, npcs
from rules.combatant import PlayerCharacter
from rules.wording import count


def create(ctx: Context, name: str) -> None:
    limits.CHARACTERS.check(len(ctx.world.characters) + 1)
    character = ctx.game.create_character(ctx, _free_name(ctx, name))
    _hand_to(ctx, character, ctx.meta.enrol(ctx.request.user))
    _announce_sheet(ctx, f"{character.name} joins {ctx.meta.name}: {ctx.game.headline(character)}.", character)


def edit(ctx: Context, name: str | None) -> None:
    character = lookup.character(ctx)
    was = character.model_dump()
    if name is not None:
        character.name = _free_name(ctx, name, character)
    ctx.game.edit_character(ctx, character)
    changed = [field.replace("_", " ") for field, value in character.model_dump().items() if value != was[field]]
    if not changed:
        raise Refusal(f"That would change nothing on {character.name}'s sheet. Give an option with a new value.")
    _announce_sheet(ctx, f"{character.name}'s sheet is edited: {', '.join(changed)}.", character)


def _announce_sheet(ctx: Context, line: str, character: PlayerCharacter) -> None:
    ctx.announce(Listing(line, character.name, ctx.game.sheet(ctx.world, character), source=("sheet", character.id)))


def _free_name(ctx: Context, typed: str, bearer: PlayerCharacter | None = None) -> str:
    name = names.clean(typed)
    for other in (ctx.world[who] for who in names.exact(name, lookup.all_names(ctx))):
        if not ctx.is_gm and not lookup.on_stage(other):
            npcs.renumber(ctx.world, other)  # a refusal would give that NPC away
        elif other is not bearer:
            raise Refusal(f"There is already someone called {other.name}. Pick another name.")
    return name


def use(ctx: Context, name: str) -> None:
    character = lookup.character(ctx, name)
    member = ctx.meta.enrol(ctx.request.user)
    ctx.players[member] = Player(id=member, active=character.id)
    ctx.announce(Notice(f"{character.name} is now the active character."))


def assign(ctx: Context, name: str, user: int, is_bot: bool) -> None:
    if is_bot:
        raise Refusal("A bot cannot play a character. Pick a person.")
    character = lookup.character(ctx, name)
    _release(ctx, character)
    _hand_to(ctx, character, ctx.meta.enrol(user))
    ctx.announce(Notice(f"{character.name} has a new player.", [Row("Player", users=[user])]))


def delete(ctx: Context, name: str) -> None:
    character = lookup.character(ctx, name)
    _release(ctx, character)
    news = fights.withdraw(ctx, [character], for_good=True)
    ctx.announce(Notice(f"{character.name} is deleted. /undo brings them back.", news))


def _hand_to(ctx: Context, character: PlayerCharacter, member: int) -> None:
    character.owner = member
    ctx.players[member] = Player(id=member, active=character.id)


def _release(ctx: Context, character: PlayerCharacter) -> None:
    """Whoever was playing this character goes back to their newest other one."""
    character.owner = None
    for player in list(ctx.players.values()):
        if player.active == character.id:
            others = [other.id for other in ctx.world.characters.values() if other.owner == player.id]
            if others:
                player.active = max(others)
            else:
                del ctx.players[player.id]


def roster(ctx: Context) -> None:
    active = {character.id for character in lookup.active_characters(ctx)}
    rows = []
    for character in ctx.world.characters.values():
        user = ctx.meta.user_of(character.owner)
        state = "unassigned" if user is None else "active" if character.id in active else "resting"
        rows.append(Row(character.name, f"{ctx.game.headline(character)} · {state}", users=[user] if user else []))
    line = f"{ctx.meta.name} has {count(len(rows), 'character')}."
    ctx.reply(Listing(line, "Characters", [Section("", rows or ["Make the first with /character create."])]))


def sheet(ctx: Context) -> None:
    who = lookup.actor(ctx)
    effects = Section("Effects", [turn_cards.describe(effect, ctx.world.fight_of(who)) for effect in who.seen_effects])
    listing = Listing(f"{who.name}: {who.vitals}.", who.name, [*ctx.game.sheet(ctx.world, who), effects])
    if ctx.conceals(who) or not lookup.on_stage(who):
        ctx.reply_secret(listing)
    else:
        ctx.reply(listing)
