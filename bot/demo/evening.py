"""The sample evening. The dice are real, so each scene plays on until it has shown its point."""

from bot.demo.narrator import Narrator, labels


async def play_evening(tell: Narrator) -> None:
    await _four_commands(tell)


async def _four_commands(tell: Narrator) -> None:
    club = tell.club
    tell.scene("Four commands to the first attack")
    await tell.type(club.gm, "campaign create", name="Neon Requiem")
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
