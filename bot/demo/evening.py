"""The sample evening. The dice are real, so each scene plays on until it has shown its point."""

from bot.demo.narrator import Narrator, labels


async def play_evening(tell: Narrator) -> None:
    await _first_attacks(tell)
    await _a_fight(tell)
    await _tricks(tell)
    await _the_other_game(tell)
    await _the_recap(tell)


async def _first_attacks(tell: Narrator) -> None:
    club = tell.club
    tell.scene("A new campaign, and its first attack")
    await tell.type(club.gm, "campaign create", name="Neon Requiem")
    await tell.type(club.gm, "session start")
    await tell.type(club.kai, "character create", name="Kel", core="Combat", rank=4, hits=30)
    await tell.type(club.kai, "weapon add", name="Old Faithful", skill="slug", hits=2, familiarity=8)
    card = await tell.type(club.kai, "attack", target="a tin can", tl=35, say="Kel has never had a lesson.")

    tell.scene("From untrained to trained, by familiarity alone")
    while not any("Trained" in (field.value or "") for field in card.embeds[0].fields):
        card = await tell.press(club.kai, card, "Again")

    tell.scene("With no TL, the table rules")
    card = await tell.type(club.kai, "attack", boon=2, range="long")
    if "Hit" in labels(card):
        await tell.press(club.gm, card, "Hit")
    await tell.type(club.kai, "familiarity")


async def _a_fight(tell: Narrator) -> None:
    club, gm, screen = tell.club, tell.club.gm, tell.club.screen
    tell.scene("The GM prepares a fight in private")
    await tell.type(club.mo, "character create", name="Mira", core="Overwatch", rank=5, skills="laser 10", hits=30)
    await tell.type(club.mo, "weapon add", name="Long Glass", skill="laser", hits=3, properties="Scope", shots=12)
    await tell.type(gm, "campaign link", screen, name="Neon Requiem", role="gm")
    await tell.type(gm, "npc add", screen, name="Drone", tl=55, hits=20, grit=1, count=2, group="ambush")
    await tell.type(gm, "fight start", screen, group="ambush", order="sides")

    tell.scene("The players' turn, by buttons")
    menu = await tell.press(club.kai, tell.turn_card(), "Attack")
    await tell.choose(club.kai, menu, "Drone 1")
    await tell.press(club.kai, tell.turn_card(), "Again")
    await tell.press(club.kai, tell.turn_card(), "End turn")
    await tell.type(gm, "effect add", screen, name="Half cover", who="Drone 2", rounds=1)
    await tell.type(club.mo, "attack", target="Drone 2")
    await tell.press(club.mo, tell.turn_card(), "End turn")

    tell.scene("A slip, and its undo")
    await tell.type(gm, "npc attack", screen, attacker="Drone 1, Drone 2", target="Mira")
    await tell.type(gm, "undo", screen)
    await tell.type(gm, "npc attack", screen, attacker="Drone 1, Drone 2", target="Kel")
    await tell.type(gm, "fight next", screen)


async def _tricks(tell: Narrator) -> None:
    club = tell.club
    tell.scene("Tricks, bought and played")
    await tell.type(club.mo, "trick buy", trick="Mark of Focus")
    await tell.type(club.mo, "trick buy", trick="Vigilant Stance")
    tricks = await tell.press(club.mo, tell.turn_card(), "Trick")
    await tell.choose(club.mo, await tell.choose(club.mo, tricks, "Mark of Focus"), "Drone 2")
    await tell.type(club.kai, "attack", target="Drone 2")
    await tell.type(club.gm, "fight next", club.screen)
    hit = await tell.type(club.gm, "npc attack", attacker="Drone 2", target="Kel", dice="80")
    await tell.press(club.mo, hit, "Vigilant Stance: Mira")
    await tell.type(club.gm, "fight next", club.screen)


async def _the_other_game(tell: Narrator) -> None:
    club, gm = tell.club, tell.club.gm
    parlour = club.guild.create_text_channel("parlour")
    tell.scene("In another channel, the D6 skill game")
    await tell.type(gm, "campaign create", parlour, name="Brass and Fog", system="d6")
    skills = "Sneak 4D+1, Balance 2D, Dodge 3D, Weapons: One Handed Melee 3D (Sabre)"
    await tell.type(club.mo, "character create", parlour, name="Odile", skills=skills)
    sabre = {"skill": "One Handed Melee", "damage": "3D+2", "specialization": "Sabre"}
    await tell.type(club.mo, "d6 weapon", parlour, name="Grandmother's sabre", **sabre)
    await tell.type(gm, "d6 npc", parlour, name="Watchman", skills="Listen 2D, Dodge 2D, Fortitude 3D", armor="1D")
    await tell.type(club.mo, "check", parlour, skill="Sneak", plus="Balance", against="Watchman")
    await tell.type(club.mo, "d6 attack", parlour, target="Watchman")


async def _the_recap(tell: Narrator) -> None:
    club = tell.club
    tell.scene("Odds, a free roll, and the recap")
    await tell.type(club.kai, "odds", tl=60, boon=1)
    await tell.type(club.mo, "roll", expression="4d6kh3 + 2 scavenging")
    await tell.type(club.gm, "gm award", sp=2)
    await tell.type(club.gm, "session end")
