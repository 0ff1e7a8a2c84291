"""`/rules`: a topic in our own words, with this campaign's values. Outside a campaign, with the defaults."""

from collections.abc import Iterable, Sequence
from typing import Any

from bot.table.game import AnyGame
from bot.table.games import GAMES
from bot.table.request import Request
from bot.table.results import Notice, Outcome, Row
from bot.table.table import Table
from rules import names

Topics = dict[str, Sequence[Row | str]]


def _of_game(game: AnyGame, world: Any) -> Topics:
    house = world.settings.house
    return {
        **{
            name: [meaning, "A condition. Its numbers are Trusty's, unless a rule gives them."]
            for name, meaning in game.conditions.items()
        },
        **{
            name: [f"The house rule is {house.explained(name)}", "/gm rule changes it."]
            for name in type(house).model_fields
        },
        **game.topics(world),
    }


async def _topics(table: Table, request: Request) -> Topics:
    if request.guild and await table.campaign_at(request.place):
        async with table.open(request) as act:
            return _of_game(act.game, act.world)
    each_game = (_of_game(game, game.world(settings=game.settings())) for game in GAMES.values())
    return {name: rows for topics in each_game for name, rows in topics.items()}


async def look_up(table: Table, request: Request, typed: str) -> Outcome:
    topics = await _topics(table, request)
    if not names.matching(typed, topics):
        typed = typed.partition(":")[0]  # a field of one's own is under its family
    topic = names.pick_identifier(typed, topics, "topic")
    first, *rest = topics[topic]
    return Outcome(Notice(f"{topic}: {first if isinstance(first, str) else first.text}", rest))


async def suggest(table: Table, request: Request) -> Iterable[str]:
    return await _topics(table, request)
