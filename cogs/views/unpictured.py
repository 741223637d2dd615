"""A screen with text and emojis in place of its pictures, for when those cannot be drawn or uploaded."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from cogs.views.localizer import escape
from cogs.views.screen import MOST_TEXT, Picture, Screen, lines
from engine.tiles import CODES, HIDDEN, Tile
from images.board import BoardPicture
from images.hand import HandPicture
from images.layout import Group, Laid
from images.standings import DrawPicture, LeaderboardPicture

Emojis = Mapping[Tile, str]


def unpictured(screen: Screen) -> Screen:
    """Tiles are in notation if their emojis, at 30 characters each, would not fit the message."""
    with_emojis = _written(screen, use_emojis=True)
    fits = sum(len(part) for part in with_emojis.parts if isinstance(part, str)) <= MOST_TEXT
    return with_emojis if fits else _written(screen, use_emojis=False)


def _written(screen: Screen, use_emojis: bool) -> Screen:
    parts = (
        lines(*_describe(part, part.lang.emojis if use_emojis else {})) if isinstance(part, Picture) else part
        for part in screen.parts
    )
    return replace(screen, parts=tuple(filter(None, parts)))


def _describe(picture: Picture, emojis: Emojis) -> Iterator[str]:
    match subject := picture.subject:
        case BoardPicture():
            yield from _board(picture, subject, emojis)
        case HandPicture():
            yield f"**{escape(subject.title)}**" if subject.title else ""
            yield _groups(subject.standing if subject.grouped else [sum(subject.standing, ())], emojis)
            yield _groups(subject.laid_down, emojis)
        case LeaderboardPicture():
            for rank in subject.ranks:
                games = f"{subject.headings.games} {rank.games}"
                yield f"{rank.place}\\. {escape(rank.name)} **{rank.worth}** · {games}"
        case DrawPicture():
            for table in subject.tables:
                seats = zip(subject.winds, table.names, strict=False)
                yield " · ".join([f"**{table.number}**", *(f"{wind} {escape(name)}" for wind, name in seats)])
        case _:
            yield escape(picture.alt)


def _board(picture: Picture, board: BoardPicture, emojis: Emojis) -> Iterator[str]:
    lang = picture.lang
    yield f"**{board.heading}** {board.tiles_left}"
    yield from (f"{label} {_tiles(tiles, emojis)}" for label, tiles in board.displays)
    if board.dice:
        yield lang.say("Dice: {dice}.", dice=board.dice)
    if board.deposits is not None:
        yield lang.say("Deposits: {deposits}.", deposits=board.deposits)
    for seat in board.seats:
        heading = " · ".join(
            [f"**{seat.wind} {escape(seat.name)}**", seat.score, *seat.marks, seat.remark]
        ).removesuffix(" · ")
        yield f"{heading} {_groups([*seat.laid_down, seat.flowers], emojis)}".strip()
        yield f"{seat.exposed_label} {_tiles(seat.exposed, emojis)}".strip()
        yield f"> {_tiles(seat.river, emojis)}" if seat.river else ""


def _groups(groups: Iterable[Group], emojis: Emojis) -> str:
    return " · ".join(_tiles(group, emojis) for group in groups if group)


def _tiles(group: Group, emojis: Emojis) -> str:
    return ("" if emojis else " ").join(_tile(laid, emojis) for laid in group)


def _tile(laid: Laid, emojis: Emojis) -> str:
    face = "🟩" if laid.tile == HIDDEN else emojis.get(laid.tile, CODES[laid.tile])
    return "▸" * laid.marked + face + "★" * laid.wild
