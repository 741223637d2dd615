"""Answers to an interaction that no table keeps current."""

import asyncio
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import discord
from discord import ui

from cogs.hosting.render import clip, render
from cogs.views.screen import Form, Screen
from engine.text import Refusal, Text

MOST_FILE_BYTES = 10_000_000


async def ask(interaction: discord.Interaction, form: Form) -> None:
    modal = ui.Modal(title=clip(form.title, 45), custom_id=form.custom_id)
    for number, field in enumerate(form.fields):
        box: ui.TextInput[ui.Modal] = ui.TextInput(
            custom_id=str(number),
            default=field.text or None,
            max_length=field.longest,
            required=field.required,
        )
        modal.add_item(ui.Label(text=clip(field.label, 45), component=box))
    modal.stop()
    await interaction.response.send_modal(modal)


async def update(interaction: discord.Interaction, screen: Screen) -> None:
    """Replaces the message whose control was used."""
    view, files, _ = await render(screen)
    if interaction.response.is_done():
        await interaction.edit_original_response(view=view, attachments=files)
    else:
        await interaction.response.edit_message(view=view, attachments=files)


async def send_files(interaction: discord.Interaction, files: dict[str, bytes]) -> None:
    """Completes a deferred answer. Files that are too large for Discord go as one zip."""
    if sum(map(len, files.values())) > MOST_FILE_BYTES:
        files = {"files.zip": await asyncio.to_thread(_zipped, files)}
    if sum(map(len, files.values())) > MOST_FILE_BYTES:
        raise Refusal(Text("that is too much for Discord to carry; try one season at a time"))
    await interaction.edit_original_response(
        attachments=[discord.File(BytesIO(data), name) for name, data in files.items()]
    )


def _zipped(files: dict[str, bytes]) -> bytes:
    with ZipFile(whole := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return whole.getvalue()


async def reply(interaction: discord.Interaction, screen: Screen, private: bool = True) -> None:
    """A one-off answer, which is never edited."""
    view, files, _ = await render(screen)
    if interaction.response.is_done():
        await interaction.followup.send(view=view, files=files, ephemeral=private)
    else:
        await interaction.response.send_message(view=view, files=files, ephemeral=private)
