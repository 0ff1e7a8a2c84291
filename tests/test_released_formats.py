"""Every released database and export still opens, whole, and plays on. A fixture is never edited or regenerated."""

import itertools
import json
import random
import shutil
from pathlib import Path

import pytest

from bot.assembly import new_engine
from bot.engine.meta import CampaignMeta
from bot.engine.request import Place, Request
from bot.store import Store
from bot.store.database import open_database

FIXTURES = Path(__file__).parent / "fixtures"
SYSTEMS = ("cybercore", "d6")


def released_export(system, version=1):
    return json.loads((FIXTURES / f"format-{version}-{system}.json").read_text(encoding="utf-8"))


def keeps(now, released):
    """Whether all that was released is still there. A later version may add keys."""
    if isinstance(released, dict):
        return all(key in now and keeps(now[key], value) for key, value in released.items())
    if isinstance(released, list):
        return len(now) == len(released) and all(map(keeps, now, released))
    return now == released


@pytest.mark.parametrize("campaign", [1, 2], ids=SYSTEMS)
async def test_a_schema_1_database(campaign, tmp_path):
    async with open_database(shutil.copy(FIXTURES / "schema-1.db", tmp_path / "trusty.db")) as database:
        engine, interactions = new_engine(Store(database), random.Random(0)), itertools.count(1)
        saved = await engine.store.campaigns.load(campaign)
        meta = CampaignMeta.model_validate_json(saved.meta)

        async def do(command, *args):
            gm, place = meta.members[meta.gms[0]], Place(next(iter(meta.channels)))
            return (
                await engine.execute(Request(next(interactions), command, gm, saved.guild, place, 0, args=args))
            ).answer

        (file,) = (await do("campaign export")).files
        assert keeps(json.loads(file.content), released_export(meta.system))
        attack = next(entry for entry in await engine.store.journal.latest(campaign, 50) if entry.command == "attack")
        assert "Kel" in (await do("button again", str(attack.interaction_id))).line
        assert "Round" in (await do("fight next")).line
        assert "Session 1 ended" in (await do("session end")).line
        while await engine.store.journal.undoable(campaign):
            await do("undo")
        assert "0 characters" in (await do("campaign info")).line


@pytest.mark.parametrize("system", SYSTEMS)
async def test_a_format_1_export(server, system):
    released = released_export(system)
    await server.ok(server.gm, "campaign import", file=("old.json", json.dumps(released).encode()))
    for character in released["characters"]:
        del character["owner"], character["active"]  # these depend on who is in the server
    del released["format"], released["last_id"], released["session"]["since"]
    assert keeps(await server.export(), released)
    assert "Round" in await server.ok(server.gm, "fight next")


def test_the_public_api_of_the_rules_is_all_still_there():
    for module, released in json.loads((FIXTURES / "public-api.json").read_text(encoding="utf-8")).items():
        package = __import__(module, fromlist=["__all__"])
        assert set(released) <= set(package.__all__) and all(hasattr(package, name) for name in package.__all__)
