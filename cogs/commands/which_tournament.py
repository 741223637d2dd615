"""Which tournament a command means, and which of its players."""

import re

import discord

from cogs.commands.naming import MENTION
from cogs.commands.permissions import parent_of, reader_of
from cogs.sheets.cells import fold, tidy
from cogs.sheets.entries import guest_named
from cogs.store import tournaments
from cogs.store.database import Database
from cogs.store.tournaments import Progress
from cogs.tournament.state import Tournament
from engine.text import Refusal, Text

MOST_NAMED = 64  # in one command
NONE_HERE = Text("there is no tournament here; `/tournament create` starts one")


async def visible(database: Database, interaction: discord.Interaction) -> list[Tournament]:
    """This channel's first; then those that are running; then the newest."""
    reader = reader_of(interaction)
    async with database.reading() as sql:
        events = await tournaments.newest_first(sql, reader.guild_id)
    seen = [e for e in events if reader.channels.get(e.parent_id or e.channel_id, reader.sees_the_rest)]
    return sorted(seen, key=lambda each: (bool(each.ended_at), _is_elsewhere(interaction, each)))


def _is_elsewhere(interaction: discord.Interaction, event: Tournament) -> bool:
    return event.channel_id not in (interaction.channel_id, parent_of(interaction.channel))


async def running(database: Database, interaction: discord.Interaction) -> Tournament:
    """This channel's, or else the only one that they can see."""
    events = [each for each in await visible(database, interaction) if not each.ended_at]
    if not events:
        raise Refusal(NONE_HERE)
    if len(events) > 1 and _is_elsewhere(interaction, events[0]):
        raise Refusal(
            Text("several tournaments are running; use that in the channel of the one that you mean")
        )
    return events[0]


async def named(database: Database, interaction: discord.Interaction, name: str) -> Tournament:
    events = await visible(database, interaction)
    if events and not name:
        return min(events, key=lambda each: _is_elsewhere(interaction, each))
    for event in events:
        if fold(name) in (fold(event.name), f"#{event.id}"):
            return event
    raise Refusal(Text('there is no tournament called "{name}"', name=name[:100]) if name else NONE_HERE)


def split_names(names: str) -> list[str]:
    parts = re.split(r"[,，、;；\n]|\s(?=[@＠])", MENTION.sub(r",\g<0>,", names))
    if not 0 < len(found := [part for part in map(str.strip, parts) if part]) <= MOST_NAMED:
        raise Refusal(Text("name 1 to {most} players at a time", most=MOST_NAMED))
    return found


def entrant(state: Progress, text: str) -> int:
    name, everyone = tidy(text), [state.who(number) for number in range(len(state.event.entrants))]
    guest = state.roster.guest(guest_named(name) or name)
    if mention := MENTION.fullmatch(name):
        fitting = [known for known in everyone if known.id == int(mention[1])]
    elif guest and state.roster.holder(guest.id) in everyone:
        fitting = [state.roster.holder(guest.id)]
    else:
        fitting = [
            known for known in everyone if known.id > 0 and fold(known.name) == fold(name).removeprefix("@")
        ]
    if len(set(fitting)) != 1:
        raise Refusal(Text("that is not one of the players in {name}", name=state.event.name))
    return max(number for number, known in enumerate(everyone) if known == fitting[0])
