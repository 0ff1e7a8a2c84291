"""Rolling what the notation has read."""

import math
from dataclasses import dataclass

from rules.dice.notation import Node, Product, Sum, Throw, parse
from rules.dice.source import Rng
from rules.limits import EXPLOSIONS


@dataclass(frozen=True)
class Thrown:
    """The dice of one term. Each explosion is a die of its own, straight after the one that set it off."""

    text: str
    faces: tuple[int, ...]
    dropped: frozenset[int]
    """Positions in `faces`."""
    total: int


@dataclass(frozen=True)
class Roll:
    expression: str
    comment: str
    dice: tuple[Thrown, ...]
    total: int


def roll(text: str, rng: Rng) -> Roll:
    """Roll notation such as `4d6kh3 + 2 strength`, or raise `Refusal`.

    Each face is `rng.randint(1, sides)`, from left to right.
    """
    expression = parse(text)
    thrown: list[Thrown] = []

    def value(node: Node) -> int:
        if isinstance(node, Throw):
            thrown.append(_throw(node, rng))
            return thrown[-1].total
        if isinstance(node, Sum):
            return sum(sign * value(term) for sign, term in node.terms)
        return math.prod(map(value, node.factors)) if isinstance(node, Product) else node

    total = value(expression.root)
    return Roll(expression.text, expression.comment, tuple(thrown), total)


def _throw(throw: Throw, rng: Rng) -> Thrown:
    faces = []
    for _ in range(throw.number):
        for _ in range(1 + EXPLOSIONS):
            faces.append(rng.randint(1, throw.sides))
            if not throw.explodes or faces[-1] != throw.sides:
                break
    ranked = sorted(range(len(faces)), key=faces.__getitem__, reverse=throw.select.endswith("h"))
    chosen, others = ranked[: throw.selected], ranked[throw.selected :]
    dropped = frozenset({"k": others, "d": chosen}.get(throw.select[:1], ()))
    return Thrown(throw.text, tuple(faces), dropped, sum(faces) - sum(faces[index] for index in dropped))
