"""Every sort of picture, and the one way to draw any of them."""

from images.board import BoardPicture, draw_board
from images.hand import HandPicture, draw_hand
from images.standings import (
    ChartPicture,
    DrawPicture,
    LeaderboardPicture,
    draw_chart,
    draw_leaderboard,
    draw_tables,
)

Subject = BoardPicture | HandPicture | LeaderboardPicture | ChartPicture | DrawPicture


def draw(subject: Subject) -> bytes:
    match subject:
        case BoardPicture():
            return draw_board(subject)
        case HandPicture():
            return draw_hand(subject)
        case LeaderboardPicture():
            return draw_leaderboard(subject)
        case ChartPicture():
            return draw_chart(subject)
        case DrawPicture():
            return draw_tables(subject)
