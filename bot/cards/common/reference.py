"""`/help`, with the few commands that matter first, and a topic of `/rules`."""

from bot.cards import Message, Row, Section, card, card_line, listing, notice
from bot.commands.common.forms import FormOffered
from bot.commands.common.reference import Help, Topic

FIRST_STEPS = {
    "cybercore": [
        Row("/character create", "makes your character"),
        Row("/weapon add", "gives them a weapon"),
        Row("/attack", "rolls, and tracks familiarity. With tl, Trusty judges the hit"),
        Row("/skill train", "spends SP; 3 in a skill makes you trained"),
        Row("/trick list", "shows the maneuvers and tricks that SP can buy"),
        Row("/ability add", "lets a GM teach Trusty the rest of the book; /rules topic:Abilities says how"),
    ],
    "d6": [
        Row("/character create", "makes your character; skills:Dodge 3D, Sneak 2D+1 types in a finished one"),
        Row("/d6 raise", "spends starting pips, and later CP"),
        Row("/check", "rolls one skill, or two together"),
        Row("/d6 weapon, /d6 attack", "arm them, and fight an NPC from /d6 npc"),
    ],
}
_START = Section("Start", [Row("/campaign create", "makes this channel a campaign, with you as its GM")])
_EITHER_GAME = [
    Row("/sheet, /character", "see, edit and switch characters"),
    Row("/npc add, /fight start", "prepare and run a fight; the turn card has the buttons"),
    Row("/effect", "conditions and other effects, which end by themselves"),
    Row("/check, /counter", "roll a skill, and count credits, medkits or anything else"),
    Row("/undo, /gm fix, /log", "take back the last action, correct an attack, see what happened"),
    Row("/gm", "set a number, deal damage, rest, award points, change a house rule"),
    Row("/odds, /roll, /rules", "exact chances, any dice, and any rule in short"),
    Row("/session", "start and end an evening, for a recap"),
    Row("/campaign, /forget-me", "channels, GMs, export and import; erasing your own data"),
]


@card
def _help(result: Help) -> Message:
    games = [Section(f"Playing {title}", FIRST_STEPS[system]) for system, title in result.games.items()]
    line = "Trusty rolls your attacks, explains every number and keeps your sheets. Type / to see every command."
    return listing(
        line, "Trusty", [*[_START] * (not result.in_a_campaign), *games, Section("Either game", _EITHER_GAME)]
    )


@card
def _topic(result: Topic) -> Message:
    first, *rest = (text if isinstance(text, str) else Row(*text) for text in result.paragraphs)
    return notice(f"{result.name}: {first if isinstance(first, str) else first.text}", rest)


card_line(FormOffered, lambda r: f"{r.title}: press Open.")
