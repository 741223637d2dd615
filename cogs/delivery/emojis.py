"""The tiles as application emojis, for buttons and text."""

import asyncio
import logging

import discord

from cogs.delivery.errors import NETWORK_ERRORS, describe
from engine.tiles import BY_CODE, Tile
from images.tiles import emoji_png

log = logging.getLogger(__name__)

# An emoji's picture cannot be changed, so new art takes a new prefix.
TILES_BY_EMOJI_NAME = {f"mj_{code}": tile for code, tile in BY_CODE.items()}


async def provide_emojis(client: discord.Client, emojis: dict[Tile, str]) -> None:
    """Uploads those that are missing. They come into use together, so no row of buttons is half plain."""
    try:
        known = {emoji.name: emoji for emoji in await client.fetch_application_emojis()}
        for name, tile in TILES_BY_EMOJI_NAME.items():
            if name not in known:
                image = await asyncio.to_thread(emoji_png, tile)
                known[name] = await client.create_application_emoji(name=name, image=image)
    except NETWORK_ERRORS as error:
        log.warning(
            "Buttons keep plain labels until the next start, as the tile emojis failed: %s", describe(error)
        )
    else:
        emojis.update({tile: str(known[name]) for name, tile in TILES_BY_EMOJI_NAME.items()})
