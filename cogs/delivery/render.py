"""Turns a screen into what discord.py sends."""

import logging
from io import BytesIO
from typing import NamedTuple

import discord
from discord import ui

from cogs.delivery.draw_worker import drawn
from cogs.delivery.errors import describe
from cogs.views.screen import MOST_ENTRIES, ChannelMenu, Menu, Picture, Screen
from cogs.views.unpictured import unpictured

log = logging.getLogger(__name__)

MOST_ALT = 1024


class Rendered(NamedTuple):
    view: ui.LayoutView
    files: list[discord.File]
    picture_bytes: int

    def take_apart(self) -> None:
        """A view and its items refer to each other, and collecting such cycles stops every table."""
        for item in self.view.children:
            if isinstance(item, ui.ActionRow):
                item.clear_items()
        self.view.clear_items()


class _Upload(discord.File):
    def close(self) -> None:
        """discord.py leaves the buffer in a cycle, where its bytes would wait for a collection."""
        super().close()
        self.fp.close()


async def render(screen: Screen) -> Rendered:
    view = ui.LayoutView(timeout=None)
    files: list[discord.File] = []
    pngs = await _pictures(screen)
    for part in (unpictured(screen) if screen.has_pictures and not pngs else screen).parts:
        if isinstance(part, str):
            view.add_item(ui.TextDisplay(part))
        elif isinstance(part, Picture):
            alt, png = clip(part.alt, MOST_ALT), pngs[len(files)]
            files.append(_Upload(BytesIO(png), f"picture{len(files) + 1}.png", description=alt))
            view.add_item(ui.MediaGallery(discord.MediaGalleryItem(files[-1].uri, description=alt)))
        elif isinstance(part, Menu | ChannelMenu):
            view.add_item(ui.ActionRow(_menu(part)))
        else:
            row: ui.ActionRow[ui.LayoutView] = ui.ActionRow()
            for b in part:
                row.add_item(
                    ui.Button(
                        label=clip(b.label, 80),
                        custom_id=b.custom_id,
                        style=b.style,
                        emoji=b.emoji,
                        disabled=b.disabled,
                    )
                )
            view.add_item(row)
    view.stop()  # taps are routed by their custom id, so the library has nothing to keep
    return Rendered(view, files, sum(map(len, pngs)))


async def _pictures(screen: Screen) -> list[bytes]:
    """None at all if drawing fails, as play can go on in words."""
    if not (subjects := [part.subject for part in screen.parts if isinstance(part, Picture)]):
        return []
    try:
        return await drawn(subjects)
    except Exception as error:
        log.error("Could not draw a picture: %s", describe(error))
        return []


def _menu(menu: Menu | ChannelMenu) -> ui.Item[ui.LayoutView]:
    if isinstance(menu, ChannelMenu):
        return ui.ChannelSelect(
            custom_id=menu.custom_id,
            placeholder=menu.placeholder,
            channel_types=[discord.ChannelType.text],
            default_values=list(map(discord.Object, menu.chosen)),
            min_values=0,
            max_values=MOST_ENTRIES,
        )
    options = [
        discord.SelectOption(
            label=clip(e.label),
            value=e.value,
            emoji=e.emoji,
            description=clip(e.description) or None,
            default=e.chosen,
        )
        for e in menu.entries
    ]
    return ui.Select(
        custom_id=menu.custom_id,
        placeholder=clip(menu.placeholder),
        options=options,
        min_values=menu.picks or 0,
        max_values=menu.picks or len(options),
    )


def texts_of(message: discord.Message) -> list[str]:
    return [part.content.strip() for part in message.components if isinstance(part, discord.TextDisplay)]


def clip(text: str, most: int = 100) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"
