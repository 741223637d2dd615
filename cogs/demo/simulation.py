"""simcord, made to run in real time, with one server and one visitor who acts in it."""

import asyncio
import time
from collections.abc import AsyncIterator, Collection, Sequence
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from typing import Any

import discord
import simcord
from discord import AppCommandType, ComponentType, InteractionType
from simcord.backend import Backend, serializers
from simcord.backend.cdn import CdnStore
from simcord.backend.models import Interaction, Message
from simcord.components import walk_components
from simcord.interactions import base_payload, build_options, nest_options, resolve_handle

from cogs.client import MahjongBot
from cogs.demo.commands import Command, Json
from engine.text import Refusal, Text

SAMPLE_NAMES = ("Sample-Ann", "Sample-Bo", "Sample-Chen", "Sample-Dai", "Sample-Emi")
ANSWER_WAIT = 15  # seconds
NEVER = 1e9  # simcord stops every timer once it has waited this long for the bot to fall idle


class _WallClock:
    """simcord's own clock stands still between timers, and then jumps."""

    def __init__(self) -> None:
        self._started = time.time()

    @property
    def elapsed(self) -> float:
        return time.time() - self._started

    def now(self) -> datetime:
        return datetime.now(UTC)

    def advance(self, seconds: float) -> None:
        """It moves by itself."""


class _Files(CdnStore):
    def keep_only(self, urls: Collection[str]) -> None:
        self._blobs = {url: data for url, data in self._blobs.items() if url in urls}


class _LiveBackend(Backend):
    """Tells when a message changes, which the gateway does not for an ephemeral one."""

    cdn: _Files

    def __init__(self) -> None:
        super().__init__(clock=_WallClock())  # type: ignore[arg-type]
        self.cdn, self.bot_user.name = _Files(), "Mahjong"
        self.attached: list[str] = []  # the latest file that came with a command, which the bot may yet read
        self.version, self.changed = 0, asyncio.Event()

    def commit_message(self, message: Message, *, broadcast: bool = True) -> Message:
        self._note_change()
        return super().commit_message(message, broadcast=broadcast)

    def edit_message(self, channel_id: int, message_id: int, fields: Json) -> Message:
        self._note_change()
        return super().edit_message(channel_id, message_id, fields)

    def delete_message(self, channel_id: int, message_id: int) -> None:
        self._note_change()
        super().delete_message(channel_id, message_id)

    def _note_change(self) -> None:
        self.version += 1
        self.changed.set()
        self.changed = asyncio.Event()

    def forget_the_past(self) -> None:
        """simcord keeps every request and picture for a test to look at, and a game draws thousands."""
        self.transcript.clear()
        self.http_requests.clear()
        messages = (message for channel in self.messages.values() for message in channel.values())
        shown = {file["url"] for message in messages for file in message.attachments}
        self.cdn.keep_only({*shown, *self.attached})


class Simulation:
    """simcord's own actors return only once every timer has run out, so interactions are sent from here."""

    def __init__(self, bot: MahjongBot, env: simcord.Env, backend: _LiveBackend) -> None:
        self.bot, self.backend = bot, backend
        self.guild = env.create_guild("Demo")
        self.channel = self.guild.create_text_channel("mahjong")
        moderators = self.guild.create_role("moderators", permissions=discord.Permissions(manage_guild=True))
        self.role = self.guild.create_role("players", mentionable=True)
        self.visitor = self.guild.add_member(env.create_user("Visitor"), roles=[moderators])
        self.members = [self.visitor, *(self.guild.add_member(env.create_user(n)) for n in SAMPLE_NAMES)]
        self.dm = self.visitor.user.dm_channel
        self.typed: dict[int, str] = {}  # each command as it was typed, by its interaction's id

    @property
    def synced(self) -> list[Json]:
        return list(self.backend.commands[None].values())

    def visible(self) -> list[Message]:
        """All that the visitor may see, oldest first. Nothing else reaches the page."""
        return [
            message
            for channel_id, messages in self.backend.messages.items()
            if channel_id == self.dm.id or self.backend.channels[channel_id].guild_id
            for message in messages.values()
            if message.visible_to(self.visitor.id)
        ]

    def say(self, channel_id: int, text: str) -> None:
        self.backend.create_message(channel_id, self.visitor.id, text)

    async def run(
        self, channel_id: int, command: Command, values: Json, locale: str, typed: str = ""
    ) -> Interaction:
        data = self._command_data(channel_id, command, values)
        record = self._send(InteractionType.application_command, channel_id, data, locale)
        self.typed[record.id] = typed
        return await _answered(record)

    async def autocomplete(
        self, channel_id: int, command: Command, values: Json, option: Json, begun: str, locale: str
    ) -> list[Json]:
        focused = {"name": option["name"], "type": option["type"], "value": begun, "focused": True}
        data = self._command_data(channel_id, command, values, focused)
        record = await _answered(self._send(InteractionType.autocomplete, channel_id, data, locale))
        return record.autocomplete_choices or []

    async def run_on_message(self, message_id: int, name: str, locale: str) -> Interaction | None:
        message = self._find(message_id)
        command = self.backend.find_command(name, None, AppCommandType.message.value)
        if not (message and command):
            return None
        data = {key: command[key] for key in ("id", "name", "type")} | {
            "target_id": str(message.id),
            "resolved": {"messages": {str(message.id): serializers.message_payload(self.backend, message)}},
        }
        return await _answered(
            self._send(InteractionType.application_command, message.channel_id, data, locale)
        )

    async def tap(
        self, message_id: int, custom_id: str, values: Sequence[str], locale: str
    ) -> Interaction | None:
        """A control that the message no longer has, as after the first of two taps, does nothing."""
        message = self._find(message_id)
        controls = walk_components(message.components if message else [])
        control = next((each for each in controls if each.get("custom_id") == custom_id), None)
        if not message or not control or control.get("disabled"):
            return None
        data: Json = {"custom_id": custom_id, "component_type": control["type"]}
        if control["type"] != ComponentType.button.value:
            offered = {entry["value"] for entry in self.entries(control)}
            is_enough = control.get("min_values", 1) <= len(values) <= control.get("max_values", 1)
            if not is_enough or len(offered.intersection(values)) != len(values):
                raise Refusal(Text("the menu does not offer that"))
            data |= {"values": list(values), "resolved": {}}
            for each in self._entities(control):
                resolve_handle(self.visitor, each, data["resolved"], channel_id=message.channel_id)
        return await _answered(
            self._send(InteractionType.component, message.channel_id, data, locale, message)
        )

    async def submit(self, form_id: int, values: Sequence[str], locale: str) -> Interaction | None:
        opener = self.backend.interactions.get(form_id)
        if not opener or not opener.modal or opener.modal_consumed:
            return None
        fields = [label["component"] for label in opener.modal["components"]]
        if len(values) != len(fields):
            return None
        opener.modal_consumed = True
        filled = [
            {"type": ComponentType.label.value, "component": field | {"value": value}}
            for field, value in zip(fields, values, strict=True)
        ]
        data = {"custom_id": opener.modal["custom_id"], "components": filled}
        source = self._find(opener.source_message_id)
        return await _answered(
            self._send(InteractionType.modal_submit, opener.channel_id, data, locale, source)
        )

    def entries(self, menu: Json) -> list[Json]:
        """A menu's own options, or the channels or roles that Discord would list in it."""
        chosen = {int(each["id"]) for each in menu.get("default_values", ())}
        return menu.get("options") or [
            {"label": each.name, "value": str(each.id), "default": each.id in chosen}
            for each in self._entities(menu)
        ]

    def _entities(self, menu: Json) -> Sequence[Any]:
        if menu["type"] == ComponentType.channel_select.value:
            return [self.channel]
        return [self.role] if menu["type"] == ComponentType.role_select.value else []

    def _find(self, message_id: int | None) -> Message | None:
        return next((message for message in self.visible() if message.id == message_id), None)

    def _command_data(self, channel_id: int, command: Command, values: Json, *focused: Json) -> Json:
        options, resolved = build_options(
            self.visitor,
            command.name(),
            command.path[-1],
            values,
            partial=bool(focused),
            channel_id=channel_id,
        )
        if files := resolved.get("attachments"):
            self.backend.attached = [file["url"] for file in files.values()]
        root, *below = command.path
        nested = nest_options(root, [each["name"] for each in below], [*options, *focused])
        return {key: root[key] for key in ("id", "name", "type")} | {"options": nested, "resolved": resolved}

    def _send(
        self, kind: InteractionType, channel_id: int, data: Json, locale: str, source: Message | None = None
    ) -> Interaction:
        guild_id = self.backend.channels[channel_id].guild_id
        record, event = base_payload(
            self.backend,
            type=kind.value,
            channel_id=channel_id,
            guild_id=guild_id,
            user_id=self.visitor.id,
            data=data,
        )
        record.initial_response_deadline = None  # a slow computer should not lose a move
        event |= {"locale": locale} | ({"guild_locale": locale} if guild_id else {})
        if source:
            record.source_message_id = source.id
            event["message"] = serializers.message_payload(self.backend, source)
        self.backend.emit("INTERACTION_CREATE", event)
        return record


async def _answered(record: Interaction) -> Interaction:
    deadline = time.monotonic() + ANSWER_WAIT
    while not record.responded:
        if time.monotonic() > deadline:
            raise Refusal(Text("the bot did not answer; please try again"))
        await asyncio.sleep(0.01)
    return record


@asynccontextmanager
async def simulate(bot: MahjongBot) -> AsyncIterator[Simulation]:
    env = simcord.Env(bot, settle_timeout=NEVER)
    env.backend = backend = _LiveBackend()
    try:
        await env.start()
        yield Simulation(bot, env, backend)
    finally:
        bot.host.services.tasks.stop()
        await env.shutdown()
        await bot.database.close()
