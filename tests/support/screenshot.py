"""Remakes the README's pictures: `python -m tests.support.screenshot`, with the `art` extra and Chromium."""

import asyncio
import re
import shutil
from functools import partialmethod
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import discord
from PIL import Image
from playwright.async_api import BrowserType, async_playwright

from bot import create_bot
from cogs.demo.server import serve
from engine.rules import DEFAULT
from images.tiles import emoji_png
from tests.support.club import open_club
from tests.support.deals import EVERY_CALL, EVERY_CALL_MOVES

DOCS = Path(__file__).parents[2] / "docs"
PHONE = (390, 1000)
DEMO_MOVES = 8

# simcord has no setting for which browser to use.
BrowserType.launch = partialmethod(
    BrowserType.launch, executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
)


def emoji_assets(bot):
    """simcord keeps no emoji's picture, so its page is handed them."""
    ids = {tile: discord.PartialEmoji.from_str(emoji).id for tile, emoji in bot.host.services.emojis.items()}
    return {
        f"https://cdn.simcord.invalid/emojis/{id_}.png": (f"{id_}.png", emoji_png(tile))
        for tile, id_ in ids.items()
    }


async def screenshot(club, channel, viewer, size=PHONE):
    file = club.path.with_suffix(".png")
    async with club.env.preview(
        channel, viewers=[viewer], layout="channel", assets=emoji_assets(club.env.bot)
    ) as page:
        await page.screenshot(file, mode="viewport", viewport=size)
    return Image.open(file).convert("RGB")


def side_by_side(shots):
    sheet = Image.new("RGB", (sum(shot.width + 12 for shot in shots) - 12, shots[0].height), "white")
    for number, shot in enumerate(shots):
        sheet.paste(shot, (number * (shot.width + 12), 0))
    return sheet


async def picture_of_messages():
    """Drawn by simcord's preview, which owes nothing to this project."""
    early, late = EVERY_CALL_MOVES.split(", Bo discard 6p")
    with TemporaryDirectory() as folder:
        async with open_club(Path(folder, "club.db")) as club:
            club.deal(**EVERY_CALL)
            await club.start()
            await club.play(early)
            panel = await screenshot(club, club.bo.user.dm_channel, club.bo.user)
            await club.play(f"Bo discard 6p{late}")
            result = await screenshot(club, club.channel, club.ed.member)
    side_by_side([panel, result]).save(DOCS / "screenshot.png", optimize=True)


async def picture_of_demo():
    """Some turns into a hand, with the leaderboard open."""
    with TemporaryDirectory() as folder:
        bot = create_bot(Path(folder, "demo.db"), chance=Random(2))
        async with serve(bot, DEFAULT) as url, async_playwright() as playwright:
            browser = await playwright.chromium.launch()
            page = await browser.new_page(viewport={"width": 1280, "height": 720}, locale="en-US")
            await page.goto(url)
            discards = page.locator("#dm .tiles button").filter(has_text=re.compile(r"^\d$"))
            move = discards.or_(page.locator("#dm").get_by_role("button", name="Pass")).last
            for _ in range(DEMO_MOVES):
                await move.click(delay=600)  # the page ignores a tap on buttons that have only just appeared
                await asyncio.sleep(0.5)
            await move.wait_for()
            await page.get_by_role("button", name="/leaderboard").click()
            await page.locator("#server article:has(.command) .picture").wait_for()
            await page.mouse.move(0, 0)
            await page.screenshot(path=DOCS / "demo.png")


if __name__ == "__main__":
    asyncio.run(picture_of_messages())
    asyncio.run(picture_of_demo())
