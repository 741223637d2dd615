"""The real bot on simulated Discord, used as people use it: through what its messages show."""

import re
import sqlite3
from contextlib import asynccontextmanager, closing
from itertools import combinations
from random import Random

import discord
import simcord

from bot import create_bot
from cogs.hosting.services import Options
from engine.rules import DEFAULT, rule_set
from engine.tiles import BY_CODE, tile_name
from tests.support.walls import Stacked, stack

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed")
BANK = 30  # seconds that a turn at the normal pace can run over, once in a hand
INSTANT = Options(human_pace=False, cooldowns=False, rests=False)


def _walk(components):
    for component in components:
        yield component
        yield from _walk(component.get("components", ()))


def parts(message):
    components = [c if isinstance(c, dict) else c.to_dict() for c in message.components]
    return list(_walk(components))


def without_seal(shown):
    """The wall's seal and the time of day are all that may differ between two hands that look alike."""
    return re.sub(r"Wall seal: \w+|<t:\d+", "", repr(shown))


def text(message):
    """Of a message; or of an answer, which is its last follow-up if it had any."""
    message = [getattr(message, "response", message), *getattr(message, "followups", ())][-1]
    return "\n".join(part["content"] for part in parts(message) if "content" in part)


def read_aloud(message):
    """Its text, with each tile's English name in place of its emoji."""
    emoji = r"<:[a-z]+_(\d[a-z]):\d+>(?: (?:East|South|West|North|White|Green|Red 5|Red))?"
    return re.sub(emoji, lambda found: str(tile_name(BY_CODE[found[1]])), text(message))


def buttons(message):
    return [part for part in parts(message) if part["type"] == 2 and not part.get("disabled")]


def moves(message):
    """The legal moves on a panel, each with its button's id, or with values of one suit from its menu."""
    ids = [button["custom_id"] for button in buttons(message)]
    found = {custom_id.split(":")[-1]: custom_id for custom_id in ids if custom_id.startswith("move:")}
    for menu in (part for part in parts(message) if part.get("custom_id", "").startswith("select:")):
        for picked in combinations([option["value"] for option in menu["options"]], menu["max_values"]):
            if len({value[1] for value in picked}) == 1:
                tiles = "".join(value[0] for value in picked) + picked[0][1]
                found[f"{menu['custom_id'].split(':')[-1]} {tiles}"] = picked
    return found


def alts(message):
    message = getattr(message, "response", message)
    return [item["description"] for part in parts(message) for item in part.get("items", ())]


class Guest:
    def __init__(self, club, name, roles=()):
        self.club = club
        self.user = club.env.create_user(name)
        self.member = club.guild.add_member(self.user, roles=roles)
        self.id, self.name = self.user.id, name
        self.dms_closed = False

    async def slash(self, command, **options):
        return await self.member.slash(self.club.channel, command, **options)

    async def click(self, message, label=None, custom_id=None):
        message = getattr(message, "response", message)
        return await self._in(message).click(message, label=label, custom_id=custom_id)

    async def choose(self, message, label):
        """Picks the menu entry whose label begins so."""
        message = getattr(message, "response", message)
        for menu in parts(message):
            for entry in menu.get("options", ()):
                if entry["label"].startswith(label):
                    return await self._in(message).select(
                        message, [entry["value"]], custom_id=menu["custom_id"]
                    )
        raise AssertionError(f"no menu has {label}")

    def _in(self, message):
        channel_id = getattr(message, "channel_id", None) or message.channel.id
        return self.user if channel_id == self.user.dm_channel.id else self.member

    def close_dms(self):
        self.dms_closed = True
        path = f"/channels/{self.user.dm_channel.id}/messages"
        self.club.env.inject_error("POST", path, status=403, code=50007, times=None)

    @property
    def dms(self):
        return self.user.dm_channel.history()

    @property
    def panel(self):
        """Their one live panel: in their DM, unless they are playing from the channel."""
        live = self.club.env.bot.host.of_user(self.id)
        in_channel = live and live.messages._syncs.get(f"ephemeral {self.id}")
        seen = (in_channel or self.dms_closed or not self.dms) and [
            message for message in self.club.channel.history(viewer=self.member) if message.flags.ephemeral
        ]
        if in_channel and in_channel.writer.address:
            return next(message for message in seen if message.id == in_channel.writer.address.message_id)
        if self.dms_closed or not self.dms:
            return ([message for message in seen if message.attachments] or seen)[-1]
        return [message for message in self.dms if not message.flags.ephemeral][-1]

    @property
    def moves(self):
        return moves(self.panel)

    async def tap(self, move):
        if isinstance(picked := self.moves[move], tuple):
            return await self._in(self.panel).select(self.panel, picked)
        return await self.click(self.panel, custom_id=picked)

    async def type(self, move, in_dm=False):
        slash = self.user.slash if in_dm else self.slash
        verb, _, tiles = move.partition(" ")
        if verb in ("win", "pass"):
            return await slash("hu" if verb == "win" else verb)
        if option := {"discard": "tile", "kan": "tile", "chi": "tiles", "pon": "tiles"}.get(verb):
            return await slash(verb, **{option: tiles})
        return await slash("declare", choice=move)


class Club:
    def __init__(self, env, path, options):
        self.env, self.path, self.options = env, path, options
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("mahjong")
        self.guests = [Guest(self, name) for name in NAMES]
        self.ann, self.bo, self.cy, self.di, self.ed = self.guests
        self.seated = []

    def moderator(self):
        return Guest(
            self, "Mod", [self.guild.create_role("mods", permissions=discord.Permissions(manage_guild=True))]
        )

    def speak(self, server="en-US", **locales):
        """Sets the language of these guests' Discord, which simcord leaves at English."""
        by_id = {str(guest.id): locales[guest.name] for guest in self.guests if guest.name in locales}
        parsers = self.env.bot._connection.parsers
        deliver = parsers["INTERACTION_CREATE"]

        def in_their_language(event):
            user = event.get("member", event)["user"]
            spoken = {"locale": by_id.get(user["id"], "en-US")}
            deliver(event | spoken | ({"guild_locale": server} if "guild_id" in event else {}))

        parsers["INTERACTION_CREATE"] = in_their_language

    def deal(self, rules=DEFAULT, house=None, **tiles):
        """Stacks the wall of a coming hand."""
        self.options["chance"].walls.append(stack(rule_set(rules, house), **tiles))

    async def start(self, people=4, **options):
        """Ann sits East, and the others follow in order."""
        self.seated = self.guests[:people]
        await self.ann.slash("table open", **options)
        for guest in self.seated[1:]:
            await guest.slash("table join")
        await self.ann.slash("table start")

    async def play(self, script, how="tap"):
        """Moves such as `Ann discard 1m, Bo pon 11m`."""
        for move in script.split(","):
            name, move = move.split(maxsplit=1)
            await getattr(self.guests[NAMES.index(name)], how)(move)

    async def play_out(self, how="tap", until=lambda: False):
        """Everyone seated makes a fair move whenever their panel offers any. Returns the moves made."""
        made, chance = [], Random(1)
        while not until() and (asked := [guest for guest in self.seated if guest.moves]):
            offered = list(asked[0].moves)
            keen = [move for move in offered if move.split()[0] not in ("discard", "pass")]
            made.append("win" if "win" in offered else chance.choice(keen or offered))
            await getattr(asked[0], how)(made[-1])
        return made

    @property
    def public(self):
        return [message for message in self.channel.history() if not message.flags.ephemeral]

    def find(self, words):
        """The newest public message with these words in its text or on a button."""
        matches = [m for m in self.public if words in text(m) or words in [b["label"] for b in buttons(m)]]
        assert matches, f"no message says {words}: {[text(message) for message in self.public]}"
        return matches[-1]

    @property
    def board(self):
        return [message for message in self.public if any("Tiles left" in alt for alt in alts(message))][-1]

    def sql(self, query, *values):
        with closing(sqlite3.connect(self.path)) as connection, connection:
            return connection.execute(query, values).fetchall()

    @property
    def points(self):
        rows = dict(
            self.sql(
                "SELECT user_id, sum(points) FROM ledger JOIN results ON id = result_id"
                " WHERE NOT void GROUP BY user_id"
            )
        )
        return {guest.name: rows[guest.id] for guest in self.guests if guest.id in rows}

    async def restart(self):
        """As after a crash: the old bot is given no chance to save or say anything."""
        old = self.env.bot
        await self.env.restart_bot(create_bot(self.path, **self.options))
        await old.database.close()

    async def wait(self, seconds):
        await self.env.advance_time(seconds)

    async def together(self, *actions):
        """Delivers interactions to the bot at one instant. Each action is a function that starts one."""
        parsers, held = self.env.bot._connection.parsers, []
        deliver = parsers["INTERACTION_CREATE"]

        def hold(event):
            held.append(event)
            if len(held) == len(actions):
                for each in held:
                    deliver(each)

        parsers["INTERACTION_CREATE"] = hold
        try:
            return [await action() for action in actions]
        finally:
            parsers["INTERACTION_CREATE"] = deliver


@asynccontextmanager
async def open_club(path, options=INSTANT, **simcord_options):
    options = {"chance": Stacked(), "options": options}
    async with simcord.run(create_bot(path, **options), **simcord_options) as env:
        try:
            club = Club(env, path, options)
            await env.settle()
            yield club
        finally:
            await env.bot.database.close()
