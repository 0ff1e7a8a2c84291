"""What an action says, to whom, and the channel that each part goes to."""

from dataclasses import dataclass, field, replace

from bot.table.request import Place
from bot.table.results import Outcome, Result, Revision


@dataclass
class Script:
    public: list[Result] = field(default_factory=list)
    """What the players see, wherever the command was typed."""
    asides: list[Result] = field(default_factory=list)
    """Public too, but never the answer to the command."""
    reply: Result | None = None
    """For the caller, in place of a public answer."""
    secret: bool = False
    """Whether only the GM channel may show the reply openly."""
    ephemeral: bool = False
    """Whether nowhere may."""
    full: Result | None = None
    """The first public result with its hidden numbers, for the GM channel."""
    in_place: bool = False
    stage: Place | None = None
    revisions: list[Revision] = field(default_factory=list)
    refreshed: list[Result] = field(default_factory=list)
    retired: list[str] = field(default_factory=list)

    def route(self, here: Place, *, screened: bool, backstage: bool) -> Outcome:
        """`backstage` is the GM channel, and `screened` a GM there. `stage` is None if no play channel is linked."""
        posts = [*self.public, *self.asides]
        at_stage = self.stage is not None and self.stage.channel == here.channel
        if self.reply:
            answer, private = self.reply, self.ephemeral or ((self.secret or backstage) and not screened)
        elif self.in_place or (at_stage and not self.secret):
            answer, private = posts.pop(0), False
        else:
            copy = self.full if self.full and (screened or self.secret) else posts[0]
            elsewhere = self.stage.channel if self.stage and not at_stage else None
            answer, private = replace(copy, controls=(), ping=(), slot=None, see=elsewhere), not screened
        return Outcome(
            answer,
            private=private,
            in_place=self.in_place,
            stage=self.stage.channel if self.stage else 0,
            posts=posts if self.stage else (),
            revisions=self.revisions,
            refreshed=self.refreshed,
            retired=self.retired,
        )
