"""What an action says, to whom, and the channel that each part goes to."""

from dataclasses import dataclass, field, replace

from bot.table.request import Place
from bot.table.results import Outcome, Result, Revision


@dataclass
class Script:
    public: list[Result] = field(default_factory=list)
    """What the players see, wherever the command was typed."""
    asides: list[tuple[Place | None, Result]] = field(default_factory=list)
    """Public too, but never the answer to the command. One with no place of its own goes on the stage."""
    reply: Result | None = None
    """For the caller, in place of a public answer."""
    secret: bool = False
    """Whether only the GM channel may show the answer, and the options that were typed, openly."""
    ephemeral: bool = False
    """Whether nowhere may."""
    full: list[Result] = field(default_factory=list)
    """The public results with their hidden numbers, for a GM."""
    in_place: bool = False
    stage: Place | None = None
    revisions: list[Revision] = field(default_factory=list)
    refreshed: list[Result] = field(default_factory=list)
    retired: list[str] = field(default_factory=list)

    def route(self, here: Place, *, screened: bool, backstage: bool) -> Outcome:
        """`backstage` is the GM channel, and `screened` a GM there. `stage` is None if no play channel is linked."""
        public, for_the_gm = list(self.public), []
        at_stage = self.stage is not None and self.stage.channel == here.channel
        if self.reply:
            answer, private = self.reply, self.ephemeral or ((self.secret or backstage) and not screened)
        elif self.in_place or (at_stage and not self.secret):
            answer, private = public.pop(0), False
        else:
            copy = self.full[0] if self.full and (screened or self.secret) else replace(public[0], controls=())
            for_the_gm = [(here.channel, result) for result in self.full[1:] if screened]
            elsewhere = self.stage.channel if self.stage and not at_stage else None
            answer, private = replace(copy, ping=(), slot=None, see=elsewhere), not screened
        placed = [(self.stage, result) for result in public] + [
            (to or self.stage, result) for to, result in self.asides
        ]
        return Outcome(
            answer,
            private=private,
            in_place=self.in_place,
            posts=[(place.channel, result) for place, result in placed if place] + for_the_gm,
            revisions=self.revisions,
            refreshed=self.refreshed,
            retired=self.retired,
        )
