"""`/help`: the few commands that matter first, for the game that is played here."""

from bot.commands.games import GAMES
from bot.engine.engine import Engine
from bot.engine.messages import Listing, Outcome, Row, Section
from bot.engine.request import Request

_START = Section("Start", [Row("/campaign create", "makes this channel a campaign, with you as its GM")])
_ANYWHERE = Section(
    "Either game",
    [
        Row("/sheet, /character", "see, edit and switch characters"),
        Row("/npc add, /fight start", "prepare and run a fight; the turn card has the buttons"),
        Row("/effect", "conditions and other effects, which end by themselves"),
        Row("/undo, /gm fix, /log", "take back the last action, correct an attack, see what happened"),
        Row("/gm", "set a number, deal damage, rest, award points, change a house rule"),
        Row("/odds, /roll, /rules", "exact chances, any dice, and any rule in short"),
        Row("/session", "start and end an evening, for a recap"),
        Row("/campaign, /forget-me", "channels, GMs, export and import; erasing your own data"),
    ],
)


async def help_page(engine: Engine, request: Request) -> Outcome:
    games, sections = list(GAMES.values()), [_START]
    if request.guild and await engine.campaign_at(request.place):
        async with engine.open(request) as ctx:
            games, sections = [ctx.game], []
    sections += [Section(f"Playing {game.title}", game.first_steps) for game in games]
    line = "Trusty rolls your attacks, explains every number and keeps your sheets. Type / to see every command."
    return Outcome(Listing(line, "Trusty", [*sections, _ANYWHERE]))
