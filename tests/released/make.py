"""Makes the fixture of what a release stored. In a checkout of it: `python -m tests.released.make`."""

import asyncio
import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from cogs.store import settings
from engine import records
from engine.play.referee import Referee
from engine.players import PLAYERS
from engine.records.own import record_hand, record_match
from engine.rules import RULE_SETS, rule_set
from tests.cogs.test_ledger import at, correct, record
from tests.cogs.test_record import open_pad, win
from tests.support.club import Guest, alts, buttons, open_club, text
from tests.support.deals import SELF_DRAW

FIXTURE = Path(__file__).with_name("database-7.json.gz")


async def play(club, most=1000):
    """Those seated play as computers would, for so many moves."""
    table, chance = club.env.bot.host.of_user(club.seated[0].id).table, Random(1)
    for _ in range(most):
        if guest := next((guest for guest in club.seated if guest.moves), None):
            decision = table.referee.decision(table.seat_of(guest.id))
            await guest.type(str(PLAYERS["normal"](table.rules, decision, chance)))


async def last_step(club, game):
    page = await club.ann.slash("history")
    while f"Game {game} " not in text(page):
        await club.ann.click(page, "Next")
    await club.ann.choose(page, f"Game {game} ")
    await club.ann.choose(page, "Hand 1")
    first = alts(page)
    while "+10" in [button["label"] for button in buttons(page.response)]:
        await club.ann.click(page, "+10")
    return [first, alts(page)]


def match_under(preset, seed):
    rules, chance, hands = rule_set("riichi", {"preset": preset}), Random(seed), []
    position = rules.first_position()
    while True:
        referee = Referee(rules, rules.shuffle(position, chance))
        while not referee.over:
            for seat in referee.waiting[:1]:
                referee.answer(seat, PLAYERS["normal"](rules, referee.decision(seat), chance))
            referee.run_on()
        hands.append(record_hand(referee))
        position = rules.next_position(referee.hand)
        if rules.ends_match(referee.hand, 2):
            return record_match(rules, 2, hands, position)


async def fill(club):
    moderator, hall = club.moderator(), club.channel
    kept = {"records": {}, "replays": {}, "running": {}, "pads": {}, "leaders": {}}
    people, channels = [*club.guests, moderator], {"mahjong": hall.id}
    await moderator.slash("season start", name="Spring")
    for game, rules in enumerate(RULE_SETS, 1):
        await club.start(2, rules=rules, length="hand", pace="relaxed")
        await play(club)
        for file in (await club.ann.click(club.find("Rematch"), "Record")).response.attachments:
            kept["records"][file.filename] = (await file.read()).decode()
        kept["replays"][game] = await last_step(club, game)
    club.deal(**SELF_DRAW)
    await club.start(length="hand")
    await club.play("Ann discard 7z, Bo win")
    await correct(moderator, 18, "Hand 1", "miscounted", -24, 72, -24, -24)
    await record(
        club, club.ann, club.bo, at(club.ann, 100), at(club.bo, -40), at(club.cy, -20), "Uncle Li -40"
    )
    await moderator.slash("season start", name="Summer")
    await club.ed.slash("table open")
    await club.ed.slash("table leave")  # a lobby that came to nothing
    for rules in RULE_SETS:
        club.channel = club.guild.create_text_channel(rules)
        people.append(guest := Guest(club, f"At {rules}"))
        channels[rules], club.seated = club.channel.id, [guest]
        await guest.slash("table open", rules=rules, pace="relaxed")
        await guest.slash("table start")
        await club.wait(5)  # for the global limit
        await play(club, 4)
        await club.wait(5)
        kept["running"][rules] = {"moves": list(guest.moves), "pictures": alts(guest.panel)}
        pad = await open_pad(club, rules)
        await win(club.ann, pad, "Bo won", "Cy discarded", rule_set(rules).example.split(" seat")[0])
        if "Cancel" in [button["label"] for button in buttons(pad.response)]:
            await club.ann.click(pad, "Cancel")
        form = await club.ann.choose(pad, "Other payments")
        await club.ann.member.submit_modal(form, {"0": "-100", "2": "100"})
        kept["pads"][rules] = {"text": text(pad), "undo": buttons(pad.response)[0]["custom_id"]}
        kept["leaders"][rules] = alts(await club.ed.slash("leaderboard", rules=rules, season="Spring"))
    async with settings.edit(club.env.bot.database, club.guild.id) as saved:
        saved.rules, saved.books_made, saved.own = "riichi", 1, {"riichi": 1}
        saved.books = [settings.Book(1, "riichi", "Club night", {"preset": "wrc"})]
    async with settings.edit(club.env.bot.database, club.ann.id) as saved:
        saved.rules = "mcr"
    kept["people"] = {guest.name: [guest.id, guest.user.dm_channel.id] for guest in people}
    return kept | {"guild": club.guild.id, "channels": channels}


async def main():
    with TemporaryDirectory() as folder:
        async with open_club(Path(folder, "club.db")) as club:
            kept = await fill(club)
        with closing(sqlite3.connect(club.path)) as connection:
            [(version,)] = connection.execute("PRAGMA user_version")
            kept["database"] = "\n".join([*connection.iterdump(), f"PRAGMA user_version = {version};"])
    for preset in ("ema", "wrc"):  # a match that ended below zero
        busted = next(m for seed in range(99) if min((m := match_under(preset, seed)).scores) < 0)
        kept["records"] |= {f"{preset}{end}": data.decode() for end, data in records.files(busted).items()}
    FIXTURE.write_bytes(gzip.compress(json.dumps(kept, ensure_ascii=False).encode(), mtime=0))


if __name__ == "__main__":
    asyncio.run(main())
