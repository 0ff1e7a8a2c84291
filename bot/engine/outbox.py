"""What an action says, to whom, and the channel that each part goes to."""

from dataclasses import dataclass, field, replace

from bot.engine.messages import Outcome, Result, Revision
from bot.engine.request import Place


@dataclass
class Outbox:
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
    play_place: Place | None = None
    revisions: list[Revision] = field(default_factory=list)
    refreshed: list[Result] = field(default_factory=list)
    retired: list[str] = field(default_factory=list)

    def route(self, here: Place, *, sees_all: bool, in_gm_channel: bool) -> Outcome:
        """`sees_all` is a GM in the GM channel. `stage` is None if no play channel is linked."""
        public, for_the_gm = list(self.public), []
        at_stage = self.play_place is not None and self.play_place.channel == here.channel
        if self.reply:
            answer, private = self.reply, self.ephemeral or ((self.secret or in_gm_channel) and not sees_all)
        elif self.in_place or (at_stage and not self.secret):
            answer, private = public.pop(0), False
        else:
            copy = self.full[0] if self.full and (sees_all or self.secret) else replace(public[0], controls=())
            for_the_gm = [(here.channel, result) for result in self.full[1:] if sees_all]
            elsewhere = self.play_place.channel if self.play_place and not at_stage else None
            answer, private = replace(copy, ping=(), slot=None, see=elsewhere), not sees_all
        placed = [(self.play_place, result) for result in public] + [
            (to or self.play_place, result) for to, result in self.asides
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
