"""What the visitor finds on arrival: a season that has been played, and a seat at a table."""

import asyncio
from collections.abc import Sequence
from datetime import date

from cogs.demo.commands import CommandBox, File
from cogs.demo.simulation import SAMPLE_NAMES, Simulation
from cogs.store import seasons, settings, tables
from cogs.store.tables import Snapshot, to_json
from cogs.table.state import Length, Pace, Person, Phase, Setup, TableState
from cogs.table.table import Table, now
from cogs.views.localizer import Localizer
from engine.players import PLAYERS
from engine.rule_set import RuleSet
from engine.rules import rule_set

GAMES = 9  # of one round each, so that each of the six members plays six
SLIPS = 0.4  # of the moves made for the visitor, so that `/review` has something to show


async def play_season(simulation: Simulation, rules: str) -> None:
    database = simulation.bot.database
    for owner in (simulation.guild, simulation.visitor):
        async with settings.edit(database, owner.id) as saved:
            saved.rules, saved.pace = rules, Pace.RELAXED  # no clock, for someone who is reading
    await seasons.change(database, simulation.guild.id, str(date.today().year))
    members, seats = simulation.members, rule_set(rules).seats
    for game in range(GAMES):
        seated = [members[(game * len(seats) + seat) % len(members)] for seat in seats]
        await _play_game(simulation, rules, [Person(each.id, each.name, "en-US") for each in seated])


async def _play_game(simulation: Simulation, rules: str, people: Sequence[Person]) -> None:
    """A table like any other, and stored like one, at which a computer decides for each person."""
    database, chance = simulation.bot.database, simulation.bot.host.services.chance
    state = TableState(
        await tables.reserve_id(database),
        simulation.guild.id,
        simulation.channel.id,
        "en-US",
        Setup(rules, {}, Length.ROUND, Pace.RELAXED),
        opened_at=now(),
        active_at=now(),
        queue=list(people),
    )
    table, saved = Table(state, chance, human_pace=False), Snapshot(to_json(state))
    table.start()
    while state.phase is not Phase.CLOSED:
        table.advance()
        if table.referee and (asked := table.asked):
            owner = table.owner(asked[0])
            slips = owner and owner.id == simulation.visitor.id and chance.random() < SLIPS
            move = PLAYERS["easy" if slips else "normal"](
                table.rules, table.referee.decision(asked[0]), chance
            )
            table.referee.answer(asked[0], move)
        else:  # the hand is over
            before, saved = saved, tables.snapshot_of(table)
            await tables.save(database, state, saved, before)
            if table.step:
                table.take_step()
    await tables.archive(database, state.id)


def sample_sheet(rules: RuleSet) -> File:
    """Last year's games, a column a player, for a visitor who brings no file."""
    names, step = [*SAMPLE_NAMES[:3], "Uncle Li", "Grandma Wu"], 12.5 if rules.deposit else 8
    rows = [["Date", *names]]
    for game in range(12):  # one a month
        results = [
            f"{step * (1 + game % 3) * (rules.seat_count - 1 - 2 * place):+g}" for place in rules.seats
        ]
        cells = results + [""] * (len(names) - len(results))
        turn = 2 * game % len(names)
        rows.append([f"{date.today().year - 1}-{game + 1:02}-15", *cells[turn:], *cells[:turn]])
    return "last-year.csv", "\n".join(map(",".join, rows)).encode()


async def seat_visitor(simulation: Simulation, locale: str) -> None:
    """Returns once their first decision is in their DM."""
    channel_id, typed = simulation.channel.id, "/table open computers:easy hints:true"
    box = CommandBox(simulation.synced, simulation.members, Localizer(locale))
    await simulation.run(channel_id, *box.read(typed), locale)
    live = simulation.bot.host.in_channel(channel_id)
    assert live
    await live.change(_start_as_dealer)
    async with asyncio.timeout(30):
        while not simulation.backend.messages[simulation.dm.id]:
            await simulation.backend.changed.wait()


def _start_as_dealer(table: Table) -> None:
    """The first player deals, and so has the first turn."""
    table.start()
    table.state.players.sort(key=lambda player: player is None)
    table.state.starters.sort(key=lambda user_id: user_id is None)
