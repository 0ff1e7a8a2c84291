"""The lines that explain a d100 roll."""

from collections.abc import Iterator, Sequence

from bot.cards.text import bold, escape
from rules.cybercore.plan import Modifier, itemized
from rules.wording import signed


def d100(faces: Sequence[int], natural: int, advantage: Sequence[str], disadvantage: Sequence[str]) -> str:
    dropped = list(faces)
    dropped.remove(natural)
    text = f"🎲 {bold(natural)} on d100" + "".join(f" ~~{face}~~" for face in dropped)
    edges = [
        f"{name} ({escape(', '.join(sources))})"
        for name, sources in (("Advantage", advantage), ("Disadvantage", disadvantage))
        if sources
    ]
    return f"{text} · {' cancels '.join(edges)}" if edges else text


def flat(bonuses: Sequence[Modifier]) -> Iterator[str]:
    if bonuses:
        yield " · ".join(f"{bold(signed(bonus.value))} {escape(bonus.source)}" for bonus in bonuses)


def extra_dice(kind: str, sign: int, dice: Sequence[tuple[int, int]], sources: Sequence[Modifier]) -> Iterator[str]:
    if not sources:
        return
    named = escape(itemized(sources))
    if not dice:
        yield f"{kind} cancelled out ({named})"
        return
    faces = " + ".join(f"d{sides}: {face}" if len(dice) > 1 else f"d{sides}" for sides, face in dice)
    yield f"{bold(signed(sign * sum(face for _, face in dice)))} {kind} {faces} ({named})"
