"""Turns a screen into what discord.py sends."""

import logging
from collections.abc import Mapping
from functools import lru_cache
from io import BytesIO
from itertools import count
from typing import Any, NamedTuple

import discord
from discord import ComponentType, PartialEmoji, ui

from cogs.delivery.draw_worker import drawn
from cogs.delivery.errors import describe
from cogs.views.screen import MOST_ENTRIES, Button, ChannelMenu, Entry, Menu, Part, Picture, Screen
from cogs.views.unpictured import unpictured
from images.pictures import Subject

log = logging.getLogger(__name__)

MOST_ALT = 1024

Component = dict[str, Any]


class Upload(NamedTuple):
    """A picture that a message already has. discord.py lists it as it would one of its own attachments."""

    id: int
    filename: str
    description: str = ""

    def to_dict(self) -> dict[str, object]:
        return self._asdict()


Uploads = Mapping[Subject, Upload]


class _Layout(ui.LayoutView):
    """Components as plain data. Taps are routed by their custom id, so the library has nothing to keep."""

    def __init__(self, components: list[Component]) -> None:
        super().__init__(timeout=None)
        self._plain_components = components
        self.stop()

    def to_components(self) -> list[Component]:
        return self._plain_components

    def has_components_v2(self) -> bool:
        return True


class Rendered(NamedTuple):
    view: ui.LayoutView
    attachments: list[Any]  # a File or an Upload for each picture
    subjects: list[Subject]

    @property
    def files(self) -> list[discord.File]:
        return [each for each in self.attachments if isinstance(each, discord.File)]

    def uploads_in(self, message: discord.Message) -> Uploads:
        """Discord leaves them out of `attachments`, and gives their ids in the components that show them."""
        shown = [
            part.items[0].media
            for part in message.components
            if isinstance(part, discord.MediaGalleryComponent)
        ]
        if len(shown) != len(self.subjects):
            return {}
        return {
            subject: Upload(media.attachment_id, sent.filename)
            for subject, sent, media in zip(self.subjects, self.attachments, shown, strict=True)
            if media.attachment_id
        }


async def render(screen: Screen, kept: Uploads | None = None) -> Rendered:
    pictures, unused = [part for part in screen.parts if isinstance(part, Picture)], dict(kept or {})
    uploads = [unused.pop(picture.subject, None) for picture in pictures]
    missing = [picture.subject for picture, upload in zip(pictures, uploads, strict=True) if not upload]
    try:
        pngs = iter(await drawn(missing) if missing else ())
    except Exception as error:  # play can go on in words
        log.error("Could not draw a picture: %s", describe(error))
        return await render(unpictured(screen))
    taken = {upload.filename for upload in (kept or {}).values()}
    names = (name for number in count(1) if (name := f"picture{number}.png") not in taken)
    attachments = [
        upload._replace(description=alt)
        if upload
        else discord.File(BytesIO(next(pngs)), next(names), description=alt)
        for picture, upload in zip(pictures, uploads, strict=True)
        for alt in [clip(picture.alt, MOST_ALT)]
    ]
    galleries = map(_gallery, attachments)
    components = [next(galleries) if isinstance(part, Picture) else _component(part) for part in screen.parts]
    return Rendered(_Layout(components), attachments, [picture.subject for picture in pictures])


def _gallery(picture: Upload | discord.File) -> Component:
    item = {"media": {"url": f"attachment://{picture.filename}"}, "description": picture.description}
    return {"type": ComponentType.media_gallery.value, "items": [item]}


def _component(part: Part) -> Component:
    if isinstance(part, str):
        return {"type": ComponentType.text_display.value, "content": part}
    assert not isinstance(part, Picture)
    controls = [_menu(part)] if isinstance(part, Menu | ChannelMenu) else list(map(_button, part))
    return {"type": ComponentType.action_row.value, "components": controls}


def _button(button: Button) -> Component:
    return {
        "type": ComponentType.button.value,
        "style": button.style.value,
        "label": clip(button.label, 80),
        "custom_id": button.custom_id,
        "disabled": button.disabled,
    } | _emoji(button.emoji)


def _menu(menu: Menu | ChannelMenu) -> Component:
    common = {"custom_id": menu.custom_id, "placeholder": clip(menu.placeholder)}
    if isinstance(menu, ChannelMenu) and menu.of_roles:
        chosen = [{"id": str(role), "type": "role"} for role in menu.chosen]
        return common | {"type": ComponentType.role_select.value, "default_values": chosen, "min_values": 0}
    if isinstance(menu, ChannelMenu):
        return common | {
            "type": ComponentType.channel_select.value,
            "channel_types": [discord.ChannelType.text.value],
            "default_values": [{"id": str(channel), "type": "channel"} for channel in menu.chosen],
            "min_values": 0,
            "max_values": MOST_ENTRIES,
        }
    return common | {
        "type": ComponentType.select.value,
        "options": list(map(_entry, menu.entries)),
        "min_values": menu.picks or 0,
        "max_values": menu.picks or len(menu.entries),
    }


def _entry(entry: Entry) -> Component:
    described = {"description": clip(entry.description)} if entry.description else {}
    return (
        {"label": clip(entry.label), "value": entry.value, "default": entry.chosen}
        | described
        | _emoji(entry.emoji)
    )


@lru_cache(maxsize=256)
def _emoji(emoji: str | None) -> Component:
    return {"emoji": PartialEmoji.from_str(emoji).to_dict()} if emoji else {}


def texts_of(message: discord.Message) -> list[str]:
    return [part.content.strip() for part in message.components if isinstance(part, discord.TextDisplay)]


def clip(text: str, most: int = 100) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"
