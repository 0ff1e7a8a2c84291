"""The range of each number, stated once for typed input, saved state and imports."""

from typing import Annotated, Literal

from pydantic import Field

Band = Literal["short", "standard", "long"]
Edge = Literal["advantage", "disadvantage"]

Rank = Annotated[int, Field(ge=1, le=20)]
Points = Annotated[int, Field(ge=0, le=99_999)]
Tl = Annotated[int, Field(ge=1, le=999)]
Amount = Annotated[int, Field(ge=0, le=9999)]
MaxHits = Annotated[int, Field(ge=1, le=9999)]
Flat = Annotated[int, Field(ge=-999, le=999)]
Steps = Annotated[int, Field(ge=0, le=20)]
WeaponHits = Annotated[int, Field(ge=0, le=999)]
WildDice = Annotated[int, Field(ge=0, le=20)]
Shots = Annotated[int, Field(ge=0, le=999)]
Quality = Annotated[int, Field(ge=0, le=5)]
Familiarity = Annotated[int, Field(ge=0, le=20)]
