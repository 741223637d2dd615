"""A tournament's table, while it waits for its players."""

from discord import ButtonStyle

from cogs.table.state import TableState
from cogs.views.localizer import Localizer, Markup
from cogs.views.screen import Button, Screen, Tap, lines, screen
from engine.text import Text
from engine.tiles import SEAT_NAMES


def reserved_seats(state: TableState, heading: str, lang: Localizer) -> Screen:
    def who(user_id: int | None) -> Text | Markup:
        if not user_id or user_id < 0:
            return Text("Computer")
        return Markup(f"<@{user_id}>" + " ✓" * bool(state.person(user_id)))

    seats = zip(SEAT_NAMES, state.reserved, strict=False)
    return screen(
        heading,
        lines(*(lang.say("{label}: {name}", label=seat, name=who(user_id)) for seat, user_id in seats)),
        lang.say(
            "Play begins once everyone has joined. Computers take any empty seats {when}.",
            when=Markup(f"<t:{state.starts_by:.0f}:R>"),
        ),
        (Button(lang.plain("Join (tiles come by DM)"), Tap.JOIN.at(state.id), ButtonStyle.primary),),
        pings=tuple(user_id for user_id in state.awaited if user_id > 0),
    )
