"""Cybercore's part of an export."""

from typing import Any

from rules.cybercore import Cybercore, Weapon

_REPEATED = {"id", "name", "shots_left", "quality"}


def _as_seen(weapon: Weapon, character: int, tally: int) -> dict[str, Any]:
    return {**weapon.model_dump(include=_REPEATED), "held": weapon.holder == character, "familiarity": tally}


def export(world: Cybercore, data: dict[str, Any]) -> None:
    for character in data["characters"]:
        tallies = sorted((int(weapon), tally) for weapon, tally in character.pop("familiarity").items())
        character["weapons"] = [_as_seen(world.weapons[weapon], character["id"], tally) for weapon, tally in tallies]
    # A ruling can be given only on its own card, which an import does not bring along.
    data["waiting"] = [waiting | {"reference": 0} for waiting in data["waiting"] if waiting["held"]]
