"""Every screen, to look at: `python -m tests.support.gallery FOLDER [LOCALE [RULES...]]`."""

import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from engine.play.actions import PASS, WIN
from engine.players.normal import choose
from engine.rules import rule_set
from tests.support.club import NAMES, open_club
from tests.support.screenshot import screenshot, side_by_side

SIZES = {"phone": (390, 1000), "desktop": (1000, 1400)}
LATE = 14  # tiles left in the wall; wins are let go until then


async def screens(club, rules):
    """A channel and a viewer for the lobby, each sort of decision, the board, the result, and commands."""
    club.seated = club.guests[: rule_set(rules).seat_count]
    await club.ann.slash("table open", rules=rules, length="hand")
    for guest in club.seated[1:]:
        await guest.slash("table join")
    yield club.channel, club.ed.member
    await club.ann.slash("table start")
    table, seen = club.env.bot.host.tables[0].table, set()
    while guest := next((guest for guest in club.seated if guest.moves), None):
        decision = table.referee.decision(table.seat_of(guest.id))
        is_late = table.referee.view(None).left <= LATE
        name = "win" if WIN in decision.legal else "claim" if decision.offer else "turn"
        name = "first" if not seen and not decision.question else name
        if (is_late or name in ("first", "win")) and name not in seen:
            seen.add(name)
            yield guest.user.dm_channel, guest.user
            if name == "turn":
                yield club.channel, club.ed.member
        if (move := choose(table.rules, decision)) == WIN and not seen >= {"turn", "claim"}:
            move = PASS if PASS in decision.legal else decision.legal[-1]
        await guest.type(str(move), in_dm=True)
    yield club.channel, club.ed.member
    for command, options in (
        ("score", {"hand": rule_set(rules).example}),
        ("leaderboard", {}),
        ("stats", {}),
    ):
        club.channel = club.guild.create_text_channel(command)
        await club.ann.slash(command, rules=rules, **options)
        yield club.channel, club.ann.member


async def main(folder, locale="en-US", *rule_sets):
    for rules in rule_sets or ("hong-kong", "riichi", "fuzhou", "sichuan"):
        shots = {width: [] for width in SIZES}
        with TemporaryDirectory() as scratch:
            async with open_club(Path(scratch, "club.db")) as club:
                club.options["chance"].seed(3)
                club.speak(server=locale, **dict.fromkeys(NAMES, locale))
                async for channel, viewer in screens(club, rules):
                    for width, size in SIZES.items():
                        shots[width].append(await screenshot(club, channel, viewer, size))
        for width, taken in shots.items():
            for start in range(0, len(taken), 4):
                side_by_side(taken[start : start + 4]).save(
                    Path(folder, f"{rules}-{width}-{start // 4 + 1}.png")
                )


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
