"""Whom a server's ledger knows; and linking, renaming and removing its guests."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import aiosqlite

from cogs.sheets.cells import fold
from cogs.store import scorepads
from cogs.store.database import Database
from cogs.store.ledger import name_members, revise, unused_guest_id
from cogs.store.scorepads import Sitter
from engine.text import Refusal, Text

_EVERYONE = "SELECT user_id, name, pictured_as, linked_to FROM members WHERE guild_id = ?"
_GAMES_OF = (
    "SELECT game_id FROM ledger CROSS JOIN results ON results.id = result_id"
    " WHERE user_id = ?{} AND guild_id = ?1"
)


class Known(NamedTuple):
    id: int  # negative for a guest
    name: str  # empty once it has been deleted
    pictured_as: str = ""
    linked_to: int | None = None

    @property
    def sitter(self) -> Sitter:
        return Sitter(None if self.id < 0 and self.name else self.id, self.name, self.pictured_as)


class Roster:
    def __init__(self, rows: Iterable[Any]) -> None:
        self.everyone = {row[0]: Known(*row) for row in rows}

    def chain(self, user_id: int) -> Iterator[Known]:
        """They, and whoever they are linked to, on to whoever has their games now."""
        yield (known := self.everyone.get(user_id, Known(user_id, "")))
        if known.linked_to:
            yield from self.chain(known.linked_to)

    def holder(self, user_id: int) -> Known:
        return [*self.chain(user_id)][-1]

    @cached_property
    def _by_name(self) -> dict[str, list[Known]]:
        named = defaultdict(list)
        for known in self.everyone.values():
            if known.name:
                named[fold(known.name)].append(known)
        return named

    def guest(self, name: str) -> Known | None:
        """The same name is the same guest, even once they are linked."""
        guests = [known for known in self._by_name.get(fold(name), ()) if known.id < 0]
        return max(guests, key=lambda known: (known.name == name, known.id), default=None)

    def members(self, name: str) -> list[Known]:
        return [known for known in self._by_name.get(fold(name), ()) if known.id > 0]


async def roster(sql: aiosqlite.Connection, guild_id: int) -> Roster:
    return Roster(await sql.execute_fetchall(_EVERYONE, (guild_id,)))


async def look_up(database: Database, guild_id: int) -> Roster:
    return Roster(await database.rows(_EVERYONE, guild_id))


async def with_ranked_games(database: Database, guild_id: int) -> set[int]:
    """Their names are on the leaderboards, and so are no secret."""
    query = (
        "SELECT user_id FROM members WHERE guild_id = ?1 AND EXISTS (SELECT 1 FROM ledger"
        " CROSS JOIN results ON results.id = result_id CROSS JOIN games ON games.id = game_id"
        " WHERE ledger.user_id = members.user_id AND games.guild_id = ?1 AND ranked)"
    )
    return {user_id for (user_id,) in await database.slow_rows(query, guild_id)}


async def enrol(sql: aiosqlite.Connection, guild_id: int, sitters: Sequence[Sitter]) -> list[int]:
    """Their ids, with a new one for each new guest."""
    known, unused = await roster(sql, guild_id), await unused_guest_id(sql)
    ids, guests = [], dict[str, tuple[int, str, str]]()
    for sitter in sitters:
        if sitter.id:
            ids.append(sitter.id)
        elif guest := known.guest(sitter.name):
            ids.append(known.holder(guest.id).id)
        else:
            ids.append(guests.setdefault(fold(sitter.name), (unused - len(guests), sitter.name, ""))[0])
    members = [(each.id, each.name, each.pictured_as) for each in sitters if each.id and each.id > 0]
    await name_members(sql, guild_id, [*members, *guests.values()])
    return ids


async def link(sql: aiosqlite.Connection, guild_id: int, guest: Known, to: Known) -> int:
    """Returns how many games it moved."""
    theirs, others = _GAMES_OF.format(2), _GAMES_OF.format(3)
    query = f"{theirs} AND NOT void INTERSECT {others} AND NOT void"
    for (game_id,) in await sql.execute_fetchall(query, (guild_id, guest.id, to.id)):
        raise Refusal(
            Text(
                "{one} and {other} both played in game {number}, so they are two people",
                one=guest.name,
                other=to.name,
                number=game_id,
            )
        )
    moved = await sql.execute(
        f"INSERT INTO linked_games SELECT ?2, game_id FROM ({theirs} EXCEPT {others})",
        (guild_id, guest.id, to.id),
    )
    await sql.execute(
        "UPDATE members SET linked_to = ? WHERE guild_id = ? AND user_id = ?", (to.id, guild_id, guest.id)
    )
    await _move(sql, guild_id, guest.id, guest.id, to.id)
    return moved.rowcount


async def unlink(sql: aiosqlite.Connection, guild_id: int, guest: Known) -> None:
    *guests, holder = (await roster(sql, guild_id)).chain(guest.id)
    await _move(sql, guild_id, guest.id, holder.id, guest.id)
    await sql.executemany(
        "DELETE FROM linked_games WHERE guest_id = ? AND game_id IN (SELECT"
        " game_id FROM linked_games WHERE guest_id = ?)",
        [(each.id, guest.id) for each in reversed(guests)],
    )
    await sql.execute(
        "UPDATE members SET linked_to = NULL WHERE guild_id = ? AND user_id = ?", (guild_id, guest.id)
    )


async def _move(sql: aiosqlite.Connection, guild_id: int, guest_id: int, old: int, new: int) -> None:
    """In the games that this guest's link covers."""
    games = "SELECT game_id FROM linked_games WHERE guest_id = ?1"
    for table in ("ledger", "wins"):
        await sql.execute(
            f"UPDATE {table} SET user_id = ?3 WHERE user_id = ?2"
            f" AND (SELECT game_id FROM results WHERE id = result_id) IN ({games})",
            (guest_id, old, new),
        )
    await sql.execute(
        f"UPDATE totals SET user_id = ?3 WHERE game_id IN ({games}) AND user_id = ?2", (guest_id, old, new)
    )
    await revise(sql, guild_id)


async def rename(sql: aiosqlite.Connection, guild_id: int, guest: Known, name: str) -> None:
    await sql.execute(
        "UPDATE members SET name = ? WHERE guild_id = ? AND user_id = ?", (name, guild_id, guest.id)
    )
    await _reseat(sql, guild_id, guest, Sitter(None, name))


async def remove(sql: aiosqlite.Connection, guild_id: int, user_id: int) -> list[int]:
    """Deletes the names of this guest, and of any linked to this guest or member. Returns their ids."""
    known = await roster(sql, guild_id)
    guests = [
        each
        for each in known.everyone.values()
        if each.id < 0 and each.name and user_id in [to.id for to in known.chain(each.id)]
    ]
    await sql.execute("UPDATE ledger SET written_as = NULL WHERE user_id = ? AND written_as", (user_id,))
    for guest in guests:
        await sql.execute(
            "UPDATE members SET name = '', linked_to = NULL, removed = 1 WHERE guild_id = ? AND user_id = ?",
            (guild_id, guest.id),
        )
        await sql.execute("DELETE FROM linked_games WHERE guest_id = ?", (guest.id,))
        await sql.execute("DELETE FROM wins WHERE user_id = ?", (guest.id,))
        await _reseat(sql, guild_id, guest, Sitter(guest.id, ""))
    return [guest.id for guest in guests]


async def _reseat(sql: aiosqlite.Connection, guild_id: int, guest: Known, sitter: Sitter) -> None:
    """An open scorepad knows a guest by name."""
    query = "SELECT id FROM scorepads WHERE json_extract(state, '$.guild_id') = ?"
    for (pad_id,) in await sql.execute_fetchall(query, (guild_id,)):
        pad = await scorepads.load(sql, pad_id)
        pad.sitters = [
            sitter if not each.id and fold(each.name) == fold(guest.name) else each for each in pad.sitters
        ]
        await scorepads.save(sql, pad_id, pad)
