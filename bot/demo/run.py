"""Sets the demo up on a throwaway database, and opens the browser preview."""

import asyncio
import io
import sys
import tempfile
import webbrowser
from pathlib import Path
from random import SystemRandom

from rich.console import Console

from bot.demo.evening import play_evening
from bot.demo.narrator import Narrator
from bot.demo.server import DemoServer, open_server

WIDTH = 88


async def run_demo(*, web: bool) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # not every terminal's encoding has the cards' symbols
    console = Console(highlight=False)
    console.width = min(console.width, WIDTH)
    with tempfile.TemporaryDirectory() as folder:
        async with open_server(Path(folder) / "demo.db", SystemRandom()) as demo:
            await play_evening(Narrator(demo, console))
            if web:
                await _go_on_in_a_browser(demo, console)
            else:
                console.print("\nThat was a simulated Discord. To go on playing in a browser: trusty demo --web")


async def _go_on_in_a_browser(demo: DemoServer, console: Console) -> None:
    async with demo.env.preview(demo.table, viewers=[demo.gm, demo.kai, demo.mo], layout="channel") as preview:
        console.print("\nGo on playing as Gwen, the GM, or as Kai or Mo. Ctrl+C ends the demo.")
        console.print(preview.url, soft_wrap=True, markup=False)
        await asyncio.to_thread(webbrowser.open, preview.url)
        await preview.wait_closed()
