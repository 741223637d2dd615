"""Answers to an interaction that no table keeps current."""

import asyncio
from collections.abc import Awaitable, Callable
from io import BytesIO
from typing import TypeVar
from zipfile import ZIP_DEFLATED, ZipFile

import discord
from discord import ui

from cogs.delivery.errors import UPLOAD_REFUSED
from cogs.delivery.render import clip, render
from cogs.views.screen import Form, Screen
from cogs.views.unpictured import unpictured
from engine.text import Refusal, Text

T = TypeVar("T")

MOST_FILE_BYTES = 10_000_000
QUICK = 0.3  # seconds


async def defer(interaction: discord.Interaction, private: bool = True) -> None:
    """Promises a new message. Who will see it is fixed from here on."""
    await interaction.response.defer(thinking=True, ephemeral=private)
    interaction.extras["promised privately"] = private


async def defer_for(interaction: discord.Interaction, work: Awaitable[T], private: bool) -> T:
    """Waits a moment before it defers, so that a slip is refused with nobody else seeing a thing."""
    outcome = asyncio.ensure_future(work)
    await asyncio.wait([outcome], timeout=QUICK)
    if not (outcome.done() and outcome.exception()):
        await defer(interaction, private)
    return await outcome


async def ask(interaction: discord.Interaction, form: Form) -> None:
    modal = ui.Modal(title=clip(form.title, 45), custom_id=form.custom_id)
    for number, field in enumerate(form.fields):
        box: ui.TextInput[ui.Modal] = ui.TextInput(
            custom_id=str(number),
            default=field.text or None,
            max_length=field.longest,
            required=field.required,
        )
        modal.add_item(ui.Label(text=clip(field.label, 45), description=field.hint or None, component=box))
    modal.stop()
    await interaction.response.send_modal(modal)


async def update(interaction: discord.Interaction, screen: Screen) -> None:
    """Replaces the message whose control was used, or the one that was promised."""
    response = interaction.response
    edit = interaction.edit_original_response if response.is_done() else response.edit_message
    await _send(screen, lambda view, files: edit(view=view, attachments=files))
    interaction.extras.pop("promised privately", None)


async def send_files(interaction: discord.Interaction, files: dict[str, bytes]) -> None:
    """Completes a deferred answer. Files that are too large for Discord go as one zip."""
    if sum(map(len, files.values())) > MOST_FILE_BYTES:
        files = {"files.zip": await asyncio.to_thread(_zipped, files)}
    if sum(map(len, files.values())) > MOST_FILE_BYTES:
        raise Refusal(Text("that is too much for Discord to carry; try one season at a time"))
    try:
        await interaction.edit_original_response(
            attachments=[discord.File(BytesIO(data), name) for name, data in files.items()]
        )
    except discord.HTTPException as error:
        if error.code not in UPLOAD_REFUSED:
            raise
        raise Refusal(Text("Discord is not letting me upload files here; try again later")) from None


def _zipped(files: dict[str, bytes]) -> bytes:
    with ZipFile(whole := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return whole.getvalue()


async def reply(interaction: discord.Interaction, screen: Screen, private: bool = True) -> None:
    """A one-off answer, which is never edited."""
    promised = interaction.extras.pop("promised privately", None)
    if promised == private:
        await update(interaction, screen)
        return
    if promised is not None:  # a follow-up would fill it, and be seen by the wrong people
        await interaction.delete_original_response()
    send = interaction.followup.send if interaction.response.is_done() else interaction.response.send_message
    pings = pings_of(screen)
    await _send(
        screen, lambda view, files: send(view=view, files=files, ephemeral=private, allowed_mentions=pings)
    )


def pings_of(screen: Screen) -> discord.AllowedMentions:
    """Only a new message notifies anyone: an edit does not, even of a deferred answer."""
    users = [discord.Object(user_id) for user_id in screen.pings]
    roles = [discord.Object(screen.pinged_role)] if screen.pinged_role else False
    return discord.AllowedMentions(everyone=False, roles=roles, replied_user=False, users=users or False)


async def _send(
    screen: Screen, write: Callable[[ui.LayoutView, list[discord.File]], Awaitable[object]]
) -> None:
    view, files, _ = await render(screen)
    try:
        await write(view, files)
    except discord.HTTPException as error:
        if error.code not in UPLOAD_REFUSED or not files:
            raise
        await _send(unpictured(screen), write)
