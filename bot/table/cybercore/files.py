"""Cybercore's part of an export: each character's tallies, spelled out as a list of weapons."""

from typing import Any

from rules.integrity import require

_REPEATED = ("id", "name", "shots_left", "quality")


def _as_seen(weapon: dict[str, Any], character: object, tally: object) -> dict[str, Any]:
    return {
        **{key: weapon.get(key) for key in _REPEATED},
        "held": weapon.get("holder") == character,
        "familiarity": tally,
    }


def export(data: dict[str, Any]) -> None:
    weapons = {weapon["id"]: weapon for weapon in data["weapons"]}
    for character in data["characters"]:
        tallies = sorted((int(weapon), tally) for weapon, tally in character.pop("familiarity").items())
        character["weapons"] = [_as_seen(weapons[weapon], character["id"], tally) for weapon, tally in tallies]
    # A ruling can be given only on its own card, which an import does not bring along.
    data["waiting"] = [waiting | {"reference": 0} for waiting in data["waiting"] if waiting["held"]]


def unpack(data: dict[str, Any]) -> None:
    weapons = {repr(weapon.get("id")): weapon for weapon in data["weapons"]}
    for index, character in enumerate(data["characters"]):
        listed = character.pop("weapons", None)
        require(isinstance(listed, list), f"characters.{index}.weapons is missing")
        for place, seen in enumerate(listed):
            weapon = weapons.get(repr(seen.get("id"))) if isinstance(seen, dict) else None
            agrees = (
                weapon
                and isinstance(seen["id"], int)
                and seen == _as_seen(weapon, character["id"], seen.get("familiarity"))
            )
            require(agrees, f"characters.{index}.weapons.{place} disagrees with that weapon's entry under weapons")
        character["familiarity"] = {seen["id"]: seen["familiarity"] for seen in listed}
