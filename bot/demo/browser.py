"""The demo in a browser. simcord previews one channel at a time, so a link for each channel moves the preview there."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from aiohttp import web

from bot.demo.server import DemoServer


@asynccontextmanager
async def channel_links(demo: DemoServer) -> AsyncIterator[dict[str, str]]:
    """Each channel's address, by its name. Only this machine can reach them."""
    channels = {str(channel.name): channel for channel in (demo.table, demo.screen, demo.parlour)}
    token, moving, showing = secrets.token_urlsafe(9), asyncio.Lock(), AsyncExitStack()

    async def go_to(request: web.Request) -> web.Response:
        channel = channels[request.match_info["name"]]
        viewers = [demo.gm] if channel is demo.screen else [demo.kai, demo.mo, demo.gm]
        async with moving:
            await showing.aclose()
            preview = await showing.enter_async_context(demo.env.preview(channel, viewers=viewers, layout="channel"))
        raise web.HTTPFound(preview.url)

    app = web.Application()
    app.router.add_get(f"/{token}/{{name:{'|'.join(channels)}}}", go_to)
    runner = web.AppRunner(app, access_log=None)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        yield {name: f"http://127.0.0.1:{runner.addresses[0][1]}/{token}/{name}" for name in channels}
    finally:
        await runner.cleanup()
        await showing.aclose()
