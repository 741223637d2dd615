"""From base points to what each seat pays."""

from collections import Counter

from engine.rules.riichi.house import RiichiHouse
from engine.rules.riichi.words import KAN_PAO, PAO
from engine.scoring import Win
from engine.scoring.words import STREAK
from engine.tiles import EAST, Seat, seats_after


def _rounded(points: int) -> int:
    return -(-points // 100) * 100


def self_draw_shares(winner: Seat, base: int) -> dict[Seat, int]:
    return {seat: _rounded(base * (2 if EAST in (seat, winner) else 1)) for seat in seats_after(winner)}


def _shares(win: Win, base: int) -> dict[Seat, int]:
    if win.source is None:
        return self_draw_shares(win.seat, base)
    return {win.source: _rounded(base * (6 if win.seat == EAST else 4))}


def owed(rules: RiichiHouse, win: Win, base: int, liable_base: int) -> dict[Seat, int]:
    """What each seat pays, honba included. `liable_base` is as much of `base` as pao covers."""
    honba, liable, feeder, shares = 300 * win[STREAK], win[PAO], win[KAN_PAO], _shares(win, base)
    if feeder is not None:
        whole, overlap = sum(shares.values()), rules.rinshan_pao_overlap
        if liable is None or liable == feeder or overlap == "kan-feeder":
            return {feeder: whole + honba}
        if overlap == "yakuman-feeder":
            return {liable: whole + honba}
        return {feeder: whole // 2 + honba, liable: whole // 2}
    if liable is None:
        return {seat: share + honba // len(shares) for seat, share in shares.items()}
    debts, covered = Counter(_shares(win, base - liable_base)), sum(_shares(win, liable_base).values())
    if win.source is not None:
        covered //= 2
        debts[win.source] += covered
    debts[liable] += covered
    debts[liable if win.source is None or rules.pao_honba == "liable" else win.source] += honba
    return debts
