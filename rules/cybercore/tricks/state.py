"""What a character's sheet keeps about tricks."""

from pydantic import Field

from rules.cybercore.bounds import Band, Points
from rules.cybercore.tables import SkillName
from rules.cybercore.tricks.table import Slug
from rules.model import Id, Model, Name
from rules.turns import Expiry, Fight


class Purchase(Model):
    slug: Slug
    skill: SkillName | None = None
    choice: Slug | None = None


class CustomTrick(Model):
    """A trick from a page that Trusty does not have. Using it only posts its text."""

    id: Id
    name: Name
    sp: Points
    text: str = Field(min_length=1, max_length=1000)


class Opening(Model):
    """One chance to use a trick that needs a trigger."""

    id: Id
    trick: Slug
    fight: Id
    until: Expiry
    target: Id | None = None
    weapon: Id | None = None
    range: Band | None = None

    def is_open(self, fight: Fight | None) -> bool:
        return fight is not None and fight.id == self.fight and not self.until.is_due(fight)
