"""A scored hand: its picture, its patterns, and who pays whom."""

from collections.abc import Callable

from cogs.views.alt import meld_names, tile_names
from cogs.views.localizer import Localizer
from cogs.views.scene import signed, total
from cogs.views.screen import Picture, lines
from engine.scoring import Line, Score, Win
from engine.text import Text
from engine.tiles import Seat, Tile, in_order
from engine.written.verdict import Verdict
from images.hand import HandPicture
from images.layout import Laid, lay, lay_meld


def win_picture(win: Win, score: Score | None, lang: Localizer, wild: Tile | None = None) -> Picture:
    reading = score.reading if score else None
    tiles = reading.groups() if reading else [(*in_order(win.held), *win.standing[len(win.held) :])]
    groups = [lay(group, wild) for group in tiles]
    if win.tile is not None:
        groups[-1] = (*groups[-1][:-1], Laid(win.tile, marked=True, wild=win.tile == wild))
    grouped = len(groups) > 1
    standing = tuple(groups) if grouped else tuple((laid,) for laid in groups[0])
    alt = lang.plain(
        "Standing tiles: {held}. Last tile: {tile}. Sets: {melds}. Flowers: {flowers}.",
        held=tile_names(in_order(win.held)),
        tile=tile_names(win.standing[len(win.held) :]),
        melds=meld_names(win.melds),
        flowers=tile_names(win.flowers),
    )
    aside = [word.sets_aside for word in win.words if word.sets_aside is not None for _ in range(win[word])]
    if aside:
        alt += " " + lang.plain("Set aside: {tiles}.", tiles=tile_names(aside))
    laid_down = (*map(lay_meld, win.melds), lay((*in_order(win.flowers), *aside)))
    return Picture(HandPicture(standing, laid_down, grouped=grouped), alt, lang)


def verdict_picture(verdict: Verdict, lang: Localizer) -> Picture:
    score = verdict.outcome if isinstance(verdict.outcome, Score) else None
    return win_picture(verdict.win, score, lang, verdict.rules.wild_tile(verdict.win))


def score_lines(score: Score, name: Callable[[Seat], str | Text], lang: Localizer) -> str:
    patterns = [f"- {line_text(line, lang)}" for line in (*score.workings, *score.lines)]
    said = [*_payments(score, name), *score.notes]
    return "\n\n".join(filter(None, [lines(*patterns), lines(*map(lang.say, said))]))


def line_text(line: Line, lang: Localizer) -> str:
    worth = lang.say(line.shown) if line.shown else line.worth
    return f"{lang.pattern(line.name, line.key)} · **{worth}**"


def _payments(score: Score, name: Callable[[Seat], str | Text]) -> list[Text]:
    changes = {seat: change for seat, change in enumerate(score.payments) if change}
    gainers = [seat for seat, change in changes.items() if change > 0]
    if len(gainers) > 1 and not score.transfers:  # net changes no longer say who pays whom
        return [Text("{name} **{points}**", name=name(s), points=signed(changes[s])) for s in changes]
    transfers = score.transfers or [(s, to, -changes[s]) for to in gainers for s in changes if s != to]
    return [
        Text("{payer} pays **{points}** to {payee}", payer=name(payer), payee=name(to), points=total(points))
        for payer, to, points in transfers
    ]
