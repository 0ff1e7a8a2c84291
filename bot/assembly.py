"""Puts the engine together with the games, their commands and their cards."""

import importlib
import pkgutil

from bot.cards.registry import render
from bot.commands import turn_cards
from bot.commands.cybercore.game import CybercoreGame
from bot.commands.d6.game import SkillGame
from bot.engine.draft import StoredGame
from bot.engine.engine import Engine
from bot.engine.meta import System
from bot.store import Store
from rules.dice import Rng

# A command or a card is declared where it is defined, so importing its module is all that it takes.
for package in (f"bot.{layer}.{part}" for layer in ("commands", "cards") for part in ("common", "cybercore", "d6")):
    for module in pkgutil.iter_modules(importlib.import_module(package).__path__, f"{package}."):
        importlib.import_module(module.name)


def new_engine(store: Store, rng: Rng) -> Engine:
    games: dict[System, StoredGame] = {"cybercore": CybercoreGame(), "d6": SkillGame()}
    return Engine(store, rng, games, render, turn_cards.catch_up, turn_cards.keep_current)
