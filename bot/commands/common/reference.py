"""`/rules`: a topic in our own words, with this campaign's values. Outside a campaign, with the defaults."""

from collections.abc import Iterable, Sequence
from typing import Any

from bot.commands.game import AnyGame
from bot.commands.games import GAMES
from bot.engine.engine import Engine
from bot.engine.messages import Notice, Outcome, Row
from bot.engine.request import Request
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


async def _topics(engine: Engine, request: Request) -> Topics:
    if request.guild and await engine.campaign_at(request.place):
        async with engine.open(request) as ctx:
            return _of_game(ctx.game, ctx.world)
    each_game = (_of_game(game, game.world(settings=game.settings())) for game in GAMES.values())
    return {name: rows for topics in each_game for name, rows in topics.items()}


async def look_up(engine: Engine, request: Request, typed: str) -> Outcome:
    topics = await _topics(engine, request)
    if not names.matching(typed, topics):
        typed = typed.partition(":")[0]  # a field of one's own is under its family
    topic = names.pick_identifier(typed, topics, "topic")
    first, *rest = topics[topic]
    return Outcome(Notice(f"{topic}: {first if isinstance(first, str) else first.text}", rest))


async def suggest(engine: Engine, request: Request) -> Iterable[str]:
    return await _topics(engine, request)
