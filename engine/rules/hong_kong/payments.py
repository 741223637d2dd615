"""Who pays for a win. Liability (包) never changes what the winner gets."""

from engine.rules.hong_kong.house import HongKongHouse
from engine.rules.hong_kong.words import LATE_FRESH, LIABLE
from engine.scoring import Win
from engine.scoring.words import AFTER_KAN, ROBBED_KAN
from engine.text import Text
from engine.tiles import DRAGONS, HONOURS, SEAT_NAMES, SUITED, WINDS, Meld, Seat, seats_after, suit_of


def unit(rules: HongKongHouse, faan: int) -> int:
    """What the shares of a win are counted in."""
    if faan <= 4 or rules.scale == "full-spicy":
        return 1 << faan
    doubles, half_step = divmod(faan - 4, 2)
    return (24 if half_step else 16) << doubles


def shares(rules: HongKongHouse, win: Win) -> tuple[dict[Seat, int], list[Text]]:
    """The units that each seat owes, and a note if someone is liable."""
    others, source = seats_after(win.seat), win.source
    liable = win[LIABLE] if binds_feeder(rules, win) else None
    if source is None:
        return (dict.fromkeys(others, 2), []) if liable is None else ({liable: 6}, _liability(liable))
    if win[ROBBED_KAN] and rules.rob_payment != "discard":
        return {source: 6} if rules.rob_payment == "liable" else dict.fromkeys(others, 2), []
    if liable is not None:
        return {source: 4} if liable == source else {source: 2, liable: 2}, _liability(liable)
    if rules.payment == "full":
        return {source: 4}, []
    nine_tiles = rules.bao_nine_discard and len(flush_sets(win)) >= 3
    if nine_tiles or (rules.bao_last_five and rules.dead_wall and win[LATE_FRESH]):
        return {source: 4}, _liability(source)
    return dict.fromkeys(others, 1) | {source: 2}, []


def binds_feeder(rules: HongKongHouse, win: Win) -> bool:
    if not win.tiles:  # there are no sets to check the claim against
        return win.self_draw or rules.bao_share
    return bool(deciding_sets(rules, win)) or kan_decides(rules, win)


def deciding_sets(rules: HongKongHouse, win: Win) -> list[Meld]:
    """The laid-down sets whose feeder would be liable for this win, earliest first."""
    deciding: list[Meld] = []
    if win.self_draw or rules.bao_share:
        deciding += [meld for meld in win.melds if meld.kind in DRAGONS and rules.bao_dragons][2:]
        deciding += [meld for meld in win.melds if meld.kind in WINDS and rules.bao_winds][3:]
    if win.self_draw:
        deciding += flush_sets(win)[2:3] if rules.bao_nine_self_draw else ()
        deciding += flush_sets(win)[3:] if rules.bao_twelve else ()
    return sorted(deciding, key=win.melds.index)


def kan_decides(rules: HongKongHouse, win: Win) -> bool:
    """Whether a seat that fed the winner's latest kan would be liable."""
    kans = [meld for meld in win.melds if meld.is_kan]
    four_kans = rules.bao_kongs and len(kans) == 4 and (win.self_draw or rules.bao_share)
    replacement = rules.bao_kong_draw and win.self_draw and win[AFTER_KAN]
    return four_kans or (replacement and not all(kan.concealed for kan in kans))


def flush_sets(win: Win) -> list[Meld]:
    """A flush's laid-down sets of one family (同門): those of its suit or of honours, whichever are more."""
    if len({suit_of(kind) for kind in win.kinds if kind in SUITED}) > 1:
        return []
    return max(([meld for meld in win.melds if meld.kind in family] for family in (SUITED, HONOURS)), key=len)


def _liability(seat: Seat) -> list[Text]:
    return [Text("{seat} is liable (包).", seat=SEAT_NAMES[seat])]
