"""The real bot and a real database on simulated Discord, shown in the browser."""

import asyncio
import webbrowser
from argparse import ArgumentParser, Namespace
from contextlib import AbstractAsyncContextManager
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

from cogs.console.run import CreateBot
from engine.rules import DEFAULT, RULE_SETS
from engine.text import Refusal, Text


def add_to(parser: ArgumentParser, create_bot: CreateBot) -> None:
    parser.add_argument("--rules", default=DEFAULT, choices=RULE_SETS)
    parser.add_argument("--no-browser", action="store_true", help="only print the page's address")
    parser.set_defaults(command=lambda options: _demo(create_bot, options))


def _demo(create_bot: CreateBot, options: Namespace) -> int:
    try:
        from cogs.demo.server import serve
    except ImportError as error:
        advice = Text(
            'The demo needs its extra ({why}). In a checkout, run: pip install ".[demo]"', why=str(error)
        )
        raise Refusal(advice) from None
    print("Computers are playing a sample season...")
    with TemporaryDirectory() as folder:
        demo = serve(create_bot(Path(folder, "demo.db")), options.rules)
        asyncio.run(_keep_open(demo, browse=not options.no_browser))
    return 0


async def _keep_open(demo: AbstractAsyncContextManager[str], browse: bool) -> None:
    async with demo as url:
        print(f"Play at {url}\nPress Ctrl+C to stop.")
        if browse:  # some browsers return only when they are closed
            Thread(target=webbrowser.open, args=[url], daemon=True).start()
        await asyncio.Event().wait()
