"""What stood in the way of one action, and what its card should mention."""

from dataclasses import dataclass, field

from rules.refusal import Refusal


@dataclass
class Conduct:
    force: bool = False
    notes: list[str] = field(default_factory=list)

    def object(self, problem: str, advice: str = "") -> None:
        """Refuse, unless a GM is forcing the action through."""
        if not self.force:
            raise Refusal(f"{problem} {advice}".strip())
        self.note(f"Forced by the GM: {problem}")

    def mention(self, problem: str, advice: str = "") -> None:
        """The lenient twin of `object`: the action goes through, and the card says so."""
        self.note(problem)

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)
