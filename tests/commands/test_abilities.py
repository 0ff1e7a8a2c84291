"""A GM's abilities at the table: taught, shared, offered, corrected and removed."""

import io
import json
from pathlib import Path

import openpyxl

from bot.commands.cybercore.language_topics import EXAMPLES
from tests.support.party import Reply, text_of

SAMPLE = ("abilities.csv", (Path(__file__).parents[2] / "docs/samples/abilities.csv").read_bytes())


async def teach(party, name, to="Kel", **fields):
    reply = await party.quietly(party.gm, "ability add", name=name, **fields)
    if to:
        await party.do(party.gm, "ability grant", name=name, who=to)
    return reply


async def scene(party, **weapon):
    await party.hero(skill=5, **weapon)
    await party.npc(count=2)
    await party.fight("Kel", "Drone 1", "Drone 2")


def rows(party, reply):
    return list(openpyxl.load_workbook(io.BytesIO(party.file(reply))).active.iter_rows(values_only=True))


async def test_the_examples_in_the_rules_are_right(party):
    for label, does in EXAMPLES.items():
        await teach(party, label.partition(",")[0], None, kind=label.split()[-1], does=does)
    assert "attack if short range: boon 1" in await party.ok(party.kai, "rules", topic="does")


async def test_an_ability_is_bought_named_repeated_fixed_undone_and_kept(party):
    await scene(party, hits=2)
    added = await teach(
        party, "Double Tap", None, kind="attack", sp=3, cost="1 Energy", does="attack: hits +2; hit: heal self 1d4"
    )
    assert "deals +2 Hits" in added and "3 SP" in added
    assert "Double Tap, 3 SP" in await party.do(party.kai, "trick list")
    await party.ok(party.kai, "trick buy", trick="double")
    await party.ok(party.gm, "gm damage", who="Kel", amount=8)
    before = party.state()
    card = await party.ok(party.kai, "attack", target="Drone 1", trick="Double Tap", dice="80 3")
    assert "Double Tap +2" in card and "paid 1 Energy" in card and "HITS 2 → 5" in card
    await party.restart()
    await party.ok(party.gm, "gm fix", target="Drone 2")
    assert [await party.stat(name, "hits") for name in ("Kel", "Drone 1", "Drone 2")] == [5, 90, 86]
    await party.ok(party.gm, "undo"), await party.ok(party.gm, "undo")
    assert party.state() == before
    await party.press(party.kai, await party.ok(party.kai, "attack", target="Drone 1", trick="Double Tap"), "Again")
    assert await party.stat("Kel", "energy") == 1


async def test_removing_what_is_owned_asks_first_refunds_and_breaks_no_button(party):
    await scene(party)
    await teach(party, "Flurry", None, kind="attack", sp=4, does="hit: extra attack")
    await party.ok(party.kai, "trick buy", trick="Flurry")
    card = await party.ok(party.kai, "attack", target="Drone 1", trick="Flurry", dice="80")
    menu = await party.press(party.kai, party.turn_card(), "Trick")
    asked = await party.refused(party.gm, "ability remove", "taken from Kel", name="Flurry")
    await party.press(party.gm, asked, "Confirm")
    assert await party.stat("Kel", "sp") == 100
    await party.press_refused(party.kai, card, "Flurry", "has been taken")
    assert "no longer has" in await party.choose(party.kai, menu, "Flurry")
    assert "Flurry" not in await party.press(party.kai, card, "Again")


async def test_a_condition_that_is_named_cannot_be_removed(party):
    await party.quietly(party.gm, "ability import", file=SAMPLE)
    await party.refused(party.gm, "ability remove", "named by Incendiary", name="Burning")


async def test_an_extra_attack_and_a_window_are_buttons(party):
    await scene(party)
    await teach(party, "Flurry", does="hit: extra attack", cost="1 Energy")
    await teach(party, "Press On", kind="window", does="use: damage target 4")
    await party.press(party.kai, await party.ok(party.kai, "attack", target="Drone 1", dice="50 90"), "Press On")
    assert await party.stat("Drone 1", "hits") == 86
    card = await party.ok(party.kai, "attack", target="Drone 1", dice="80")
    assert "Flurry: Kel" in text_of(party.turn_card())
    await party.press_refused(party.mo, card, "Flurry", "not yours")
    extra = await party.choose(party.kai, await party.press(party.kai, card, "Flurry"), "Drone 2")
    assert "an Extra attack" in extra and await party.stat("Kel", "energy") == 2


async def test_a_medic_heals_by_taps_and_is_offered_the_fallen_first(party):
    await party.hero(party.mo, "Mira")
    await scene(party)
    await teach(party, "Patch", kind="action", does="use: heal target 3")
    await party.ok(party.gm, "gm damage", who="Mira", amount=10)
    await party.ok(party.kai, "attack", target="Drone 1")
    assert list((await party.do(party.kai, "trick use", trick="Patch")).options)[:2] == ["Mira", "Kel"]
    targets = await party.choose(party.kai, await party.press(party.kai, party.turn_card(), "Trick"), "Patch")
    assert (await party.choose(party.kai, targets, "Mira")).line == "Kel uses Patch on Mira."
    assert await party.stat("Mira", "hits") == 3


async def test_a_grenade_by_taps_and_its_suffering_keep_an_npcs_numbers_secret(party):
    await scene(party, properties="Blast Radius 3, Suffering 2", shots=2)
    await party.ok(party.gm, "gm set", who="Kel", stat="familiarity", value="20")
    await party.ok(party.gm, "effect add", name="Luck", who="Kel", bonus="+90")
    await party.choose(party.kai, await party.press(party.kai, party.turn_card(), "Attack"), "Drone 1", "Drone 2")
    assert await party.weapon("shots_left") == 1
    screen = await party.screen()
    await screen.ok(party.gm, "fight next")
    assert text_of(party.public()[-1]) == "Suffering: Drone 1 takes 2 Hits and is hurt."
    assert "HITS 8" in text_of(screen.public()[-1]) and "takes 2 Hits" in await party.do(party.kai, "log")


async def test_a_campaign_from_the_first_release_only_shows_properties_until_its_gm_opts_in(server):
    released = json.loads((Path(__file__).parents[1] / "fixtures/format-1-cybercore.json").read_text(encoding="utf-8"))
    await server.ok(server.gm, "campaign import", file=("old.json", json.dumps(released).encode()))
    assert "is shown.\nWhether" in await server.ok(server.gm, "gm rule", name="properties")
    await server.ok(server.gm, "effect add", name="Suffering", who="Kel")
    hits = await server.stat("Kel", "hits")
    await server.next_turns(8)
    assert await server.stat("Kel", "hits") == hits


async def test_a_boss_has_attacks_and_abilities_that_players_cannot_look_up(party):
    await party.hero()
    await teach(party, "Stomp", None, kind="action", does="use: damage targets 2", cost="1 Energy")
    sheet = b"name,hits,damage,weapon,properties,abilities,notes,count\nBoss,30,3,Maul,Knockback 2,Stomp,Fears cats,2\n"
    assert "Fears cats" in await party.quietly(party.gm, "npc import", file=("boss.csv", sheet))
    armed = await party.quietly(party.gm, "npc weapon", who="Boss", name="Railgun", accuracy=99, hits=1)
    assert "Boss (stat block), Boss 1 and Boss 2" in armed
    await party.fight("Boss 1", "Kel", "Boss 2")
    assert "with Maul" in await party.ok(party.gm, "npc attack", attacker="Boss 1", target="Kel", dice="60")
    weapons = await party.press(party.gm, party.turn_card(), "Attack")
    assert "Railgun" in await party.choose(party.gm, await party.choose(party.gm, weapons, "Railgun"), "Kel")
    assert "Stomp" not in await party.offered(party.kai, "rules", "topic", "Sto")
    assert "Stomp" not in await party.refused(party.kai, "trick buy", trick="Stom")
    assert (await party.do(party.gm, "rules", topic="Stomp")).private
    hits, tricks = await party.stat("Kel", "hits"), await party.press(party.gm, party.turn_card(), "Trick")
    await party.choose(party.gm, await party.choose(party.gm, tricks, "Boss 1: Stomp"), "Kel")
    assert (await party.stat("Kel", "hits"), await party.stat("Boss 1", "energy")) == (hits - 2, 2)
    assert not any("cats" in text_of(message) for message in party.public())


async def test_a_book_goes_from_one_table_to_another_with_its_text_as_text(party):
    await party.quietly(party.gm, "ability import", file=SAMPLE)
    await party.ok(party.gm, "gm rename-trick", trick="Range Card", name="Callout")
    await teach(
        party, "=1+1", None, requires="point blank, Callout", text="=HYPERLINK(1)", does="hit: note a\ncrit: note b"
    )
    await party.ok(party.gm, "gm rename-trick", trick="Point Blank", name="Up Close")
    first = await party.do(party.gm, "ability export")
    assert rows(party, first)[-1] == (
        "=1+1",
        "passive",
        None,
        "Up Close, Range Card",
        None,
        None,
        "hit: note a\ncrit: note b",
        "=HYPERLINK(1)",
    )
    other = await (await party.elsewhere()).start(name="Other")
    await other.quietly(other.gm, "ability import", file=("book.xlsx", party.file(first)))
    assert rows(other, await other.do(other.gm, "ability export")) == rows(party, first)


async def test_a_sheet_may_name_its_later_rows_and_a_bad_one_changes_nothing(party):
    sheet = "name,kind,does\nFlame,Property,hit: apply Ash to target\nAsh,condition,attack: bane 1\n"
    for row, why in (
        ("Oops,,attack: bon 1", "Row 4, column does"),
        ("ash,condition,", "Row 4, column name: Ash is there twice"),
    ):
        await party.refused(party.gm, "ability import", why, file=("book.csv", (sheet + row).encode()))
    assert "Added 2" in await party.quietly(party.gm, "ability import", file=("book.csv", sheet.encode()))


async def test_a_campaigns_export_holds_all_of_it(party):
    await scene(party, properties="Incendiary 1d4")
    await party.quietly(party.gm, "ability import", file=SAMPLE)
    await party.ok(party.kai, "trick buy", trick="Point Blank")
    await party.ok(party.gm, "gm skill", name="Hacking", cap=9)
    await party.ok(party.kai, "skill train", skill="hack", points=9)
    await party.ok(party.kai, "counter", name="Credits", value="40")
    await party.dealt("80 1", target="Drone 1"), await party.dealt("90 90", target="Drone 1", weapon="Unarmed")
    saved, other = await party.export(), await party.elsewhere()
    await other.ok(other.gm, "campaign import", file=("a.json", json.dumps(saved).encode()), name="Copy")
    copy = await other.export()
    assert [key for key in saved if saved[key] != copy[key]] == ["name", "last_id"]
    saved["abilities"].pop(1)
    await (await party.elsewhere("third")).refused(
        party.gm, "campaign import", "trick that is missing", file=("a.json", json.dumps(saved).encode())
    )


async def test_a_refused_block_can_be_corrected_without_pasting_it_again(party):
    typed = {
        "name": "Deadeye",
        "block": "Cost: 2 Skill points\nManeuver Cost: Passive\nEffect: Steady.",
        "does": "attack: bon 1",
    }
    refusal = Reply(await party.gm.submit_modal(await party.gm.slash(party.channel, "ability paste"), typed))
    assert "Did you mean boon" in refusal
    again = await party.gm.click(refusal.message, label="Correct it")
    assert [row["component"]["value"] for row in again.modal["components"]] == list(typed.values())
    assert "has Boon(1)" in Reply(await party.gm.submit_modal(again, typed | {"does": "attack: boon 1"}))
    await party.refused(party.kai, "ability paste", "Only a GM")


async def test_steady_stance_offers_its_choice_as_a_menu(party):
    await scene(party, tricks="Steady Stance")
    await party.ok(party.gm, "gm rule", name="boon_stacking", value="separate")
    await party.choose(party.kai, await party.ok(party.kai, "trick use", trick="Steady Stance"), "long range")
    assert "drops a step of Bane: long range" in await party.ok(
        party.kai, "attack", target="Drone 1", bane=3, range="long"
    )


async def test_skills_have_caps_and_removing_one_refunds_it(party):
    await party.ok(party.gm, "gm skill", name="Hacking", cap=30)
    await party.ok(party.kai, "character create", name="Kel", sp=5, skills="hacking 28, slug 3")
    await party.refused(party.kai, "skill train", "capped at 30", skill="Hacking", points=3)
    assert "= 69 against TL 70" in await party.ok(party.kai, "check", skill="Hacking", tl=70, dice="41")
    assert "59.0%" in (await party.do(party.kai, "odds", skill="Hacking", tl=70)).line
    await party.refused(party.gm, "gm skill", "every campaign has it", name="Perception", remove=True)
    await party.ok(party.gm, "gm skill", name="Hacking", remove=True)
    assert await party.stat("Kel", "sp") == 33


async def test_counters_in_both_games(server):
    for system in ("cybercore", "d6"):
        party = await (await server.elsewhere(system)).start(system, system)
        await party.ok(party.kai, "character create", name="Kel")
        await party.ok(party.kai, "counter", name="Medkit", max=3)
        assert (await party.ok(party.kai, "counter", name="medkits", value="−2")).line == "Kel's Medkit: 3 → 1/3."
        await party.refused(party.kai, "counter", "never goes below 0", name="Medkit", value="-2")
        await party.ok(party.kai, "counter", name="Medkit", value="+9")
        assert "Medkit 3/3" in await party.ok(party.kai, "sheet")
        await party.ok(party.gm, "gm rule", name="sheet_edits", value="gm")
        await party.ok(party.kai, "counter", name="Medkit", value="-1")
        await party.refused(party.kai, "counter", "only spend", name="Medkit", value="+1")
        await party.ok(party.gm, "counter", name="Medkit", value="none", character="Kel")
        assert await party.stat("Kel", "counters") == []
