"""Moderators' corrections. No ledger row changes: a result is voided, and another may take its place."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

import aiosqlite
import msgspec

from cogs.store.database import Database
from cogs.store.ledger import Result, Row, WinRow, insert, retotal, revise, unix_time
from engine.rule_set import RuleSet
from engine.rules import rule_set
from engine.text import Refusal, Text

FINED = "foul"  # the outcome of a player who owes the rule set's fine for that hand


async def played_in(database: Database, game_id: int, user_id: int) -> bool:
    query = "SELECT 1 FROM ledger JOIN results ON id = result_id WHERE game_id = ? AND user_id = ?"
    return bool(await database.rows(query, game_id, user_id))


async def correct(
    sql: aiosqlite.Connection,
    game_id: int,
    result_id: int | None,
    points: Sequence[int] | None,
    moderator_id: int,
    reason: str,
) -> None:
    """Voids a result, or with no id all of the game's. Given `points`, by player, it books those instead."""
    if not (voided := await _void(sql, game_id, result_id)):
        raise Refusal(Text("that has already been voided or amended"))
    replacement_id = None
    if points is not None:
        rules = await _placing_rules(sql, game_id)
        wanted = sum(row.points for row in voided.rows)
        if voided.kind == "game" and rules and sum(points) != wanted:
            points = _with_places(rules, points)  # final scores, as first entered
        if sum(points) != wanted:
            raise Refusal(
                Text("those add up to {total}, and must add up to {wanted}", total=sum(points), wanted=wanted)
            )
        replacement_id = await insert(sql, game_id, None, _amended(voided, points))
    await sql.execute(
        "INSERT INTO corrections VALUES (NULL, ?, ?, ?, ?, ?, ?)",
        (game_id, result_id, replacement_id, moderator_id, reason, unix_time()),
    )
    if voided.kind == "hand":
        await settle_places(sql, game_id)
    await retotal(sql, game_id)
    [(guild_id,)] = await sql.execute_fetchall("SELECT guild_id FROM games WHERE id = ?", (game_id,))
    await revise(sql, guild_id)


async def settle_places(sql: aiosqlite.Connection, game_id: int) -> None:
    """After a hand has been corrected, pays the finishing places by the hands that stand."""
    finals = await sql.execute_fetchall(
        "SELECT id FROM results WHERE game_id = ?1 AND kind = 'final' AND NOT void"
        " AND EXISTS (SELECT 1 FROM results WHERE game_id = ?1 AND kind = 'hand' AND void)",
        (game_id,),
    )
    if not finals:
        return
    [(final_id,)] = finals
    gains = list(
        await sql.execute_fetchall(
            "SELECT player, points, outcome, hand_number FROM ledger JOIN results ON id = result_id"
            " WHERE game_id = ? AND kind = 'hand' AND NOT void ORDER BY hand_number",
            (game_id,),
        )
    )
    if not gains:  # with no hand left there was no match, and nobody placed
        await _void(sql, game_id, final_id)
        await retotal(sql, game_id)
        return
    if not (rules := await _placing_rules(sql, game_id)):
        return
    start = rules.first_position().scores
    booked, scores = list(start), list(start)
    for _, hand in groupby(gains, key=lambda row: row[3]):
        changes = {player: gain for player, gain, *_ in hand}
        for player, gain in changes.items():
            booked[player] += gain
            scores[player] += gain
        # Its winner cannot keep deposits that were put down in a voided hand.
        scores[max(changes, key=changes.__getitem__)] -= max(sum(scores) - sum(start), 0)
    due = [
        points - score + first
        for points, score, first in zip(_with_places(rules, scores), booked, start, strict=True)
    ]
    for player, _, outcome, _ in gains:
        due[player] -= rules.fine * (outcome == FINED)
    if any(row.points != due[row.player] for row in await _rows(sql, final_id)):
        final = await _void(sql, game_id, final_id)
        assert final
        await insert(sql, game_id, None, _amended(final, due))
        await retotal(sql, game_id)


def _with_places(rules: RuleSet, scores: Sequence[int]) -> Sequence[int]:
    """What final scores come to on a leaderboard. Whatever is missing from them is still on the table."""
    start = rules.first_position()
    deposits = max(sum(start.scores) - sum(scores), 0) // (rules.deposit or 1)
    return rules.conclude(replace(start, scores=tuple(scores), deposits=deposits)).points


async def _placing_rules(sql: aiosqlite.Connection, game_id: int) -> RuleSet | None:
    [(name, house)] = await sql.execute_fetchall(
        "SELECT rules, placing_rules FROM games WHERE id = ?", (game_id,)
    )
    return rule_set(name, msgspec.json.decode(house)) if house else None


async def _rows(sql: aiosqlite.Connection, result_id: int | None) -> tuple[Row, ...]:
    query = f"SELECT {', '.join(Row._fields)} FROM ledger WHERE result_id = ? ORDER BY seat"
    return tuple(Row(*row) for row in await sql.execute_fetchall(query, (result_id,)))


async def _void(sql: aiosqlite.Connection, game_id: int, result_id: int | None) -> Result | None:
    """The result as it was; for a whole game, one with no rows."""
    for kind, number in await sql.execute_fetchall(
        "UPDATE results SET void = 1 WHERE game_id = ? AND NOT void AND id = coalesce(?, id)"
        " RETURNING kind, hand_number",
        (game_id, result_id),
    ):
        query = "SELECT user_id, points, hand, patterns FROM wins WHERE result_id = ?"
        wins = tuple(WinRow(*win) for win in await sql.execute_fetchall(query, (result_id,)))
        return Result(kind, number, await _rows(sql, result_id), wins)
    return None


def _amended(old: Result, points: Sequence[int]) -> Result:
    # Someone whose gain has become a loss, or the reverse, no longer won or dealt in.
    rows = [
        r._replace(points=points[r.player], outcome=r.outcome if points[r.player] * r.points > 0 else None)
        for r in old.rows
    ]
    winners = {row.user_id: row.points for row in rows if row.outcome and row.points > 0}
    gainers = [row for row in rows if row.points > 0]
    if old.wins and not winners and len(gainers) == 1:  # the win was put down to the wrong player
        how = "self-draw" if any(row.outcome == "self-draw" for row in old.rows) else "won"
        rows = [row._replace(outcome=how) if row in gainers else row for row in rows]
    wins = [
        win._replace(points=winners[win.user_id]) if len(old.wins) == 1 else win
        for win in old.wins
        if win.user_id in winners
    ]
    return Result(old.kind, old.number, tuple(rows), tuple(wins))
