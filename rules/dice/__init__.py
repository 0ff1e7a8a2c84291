"""Dice: where faces come from."""

from rules.dice.source import Dice, Rng

__all__ = ["Dice", "Rng"]
