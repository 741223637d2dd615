"""Messages that keep themselves current: posted leaderboards, and each tournament's own."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from secrets import token_hex
from typing import NamedTuple

from cogs.delivery.message_sync import MessageSync, Written
from cogs.delivery.message_writer import MessageWriter
from cogs.delivery.tasks import Timers
from cogs.hosting.services import Services
from cogs.store import bulletins, seasons, settings, standings, tournaments
from cogs.store.bulletins import Bulletin
from cogs.store.ledger import DAY, unix_time
from cogs.store.standings import Scope
from cogs.store.tables import Address
from cogs.views import tournament as views
from cogs.views.localizer import Localizer
from cogs.views.screen import Screen
from cogs.views.standings import game_name, period_names, posted_leaderboard
from engine.text import Refusal, Text

MOST_LEADERBOARDS = 10  # in a server
REST = 3  # seconds between one look at a server's results and the next
LEADERS_REST = 30  # between edits of a posted leaderboard, which a busy server changes at every hand
KEPT_CURRENT = 7 * DAY  # after a tournament has ended, for corrections


class Leaders(NamedTuple):
    """What a posted leaderboard shows. Written out, it is its bulletin's key."""

    channel_id: str
    rules: str
    seats: str
    period: str  # `usual` follows the running season
    by: str
    locale: str


class Bulletins:
    def __init__(self, services: Services) -> None:
        self._services, self._database = services, services.database
        self._posted: dict[int, dict[str, Bulletin]] = defaultdict(dict)
        self._syncs: dict[tuple[int, str], MessageSync] = {}
        self._stale: dict[int, bool] = {}  # for each server that is being looked at, whether to look again
        self._timers: dict[int, Timers] = defaultdict(lambda: Timers(services.tasks))

    async def restore(self) -> None:
        for bulletin in await bulletins.load(self._database):
            self._posted[bulletin.guild_id][bulletin.key] = bulletin

    def refresh_all(self) -> None:
        for guild_id in self._posted:
            self.refresh(guild_id)

    def watch(self, guild_id: int) -> None:
        """For a server that has a tournament. Messages that Discord refused are tried again."""
        for key in self._posted[guild_id]:
            if (sync := self._syncs.get((guild_id, key))) and sync.blocked:
                del self._syncs[guild_id, key]
        self.refresh(guild_id)

    def refresh(self, guild_id: int) -> None:
        if guild_id in self._posted:
            if guild_id not in self._stale:
                self._services.tasks.start(self._keep_up(guild_id))
            self._stale[guild_id] = True

    async def post_leaders(self, guild_id: int, leaders: Leaders) -> None:
        """It replaces any in that channel that shows the same."""
        key = " ".join(["leaders", *leaders])
        others = [each for each in self._posted[guild_id].values() if each.key.startswith("leaders")]
        same = [each for each in others if each.key.split()[:-1] == key.split()[:-1]]
        if len(others) - len(same) >= MOST_LEADERBOARDS:
            raise Refusal(
                Text(
                    "a server can have {most} of those; delete one of their messages first",
                    most=MOST_LEADERBOARDS,
                )
            )
        for old in same:
            await self._drop(old, take_down=True)
        await self._keep(Bulletin(guild_id, key, int(leaders.channel_id)))
        self.refresh(guild_id)

    async def lose(self, guild_id: int, is_gone: Callable[[Bulletin], bool]) -> None:
        """A leaderboard stops for good. A tournament's message is posted again while it is needed."""
        for bulletin in list(filter(is_gone, self._posted.get(guild_id, {}).values())):
            if bulletin.key.startswith("leaders"):
                await self._drop(bulletin)

    async def _keep_up(self, guild_id: int) -> None:
        try:
            while self._stale[guild_id]:
                self._stale[guild_id] = False
                await self._publish(guild_id)
                if self._services.options.rests:
                    await asyncio.sleep(REST)
        finally:
            del self._stale[guild_id]

    async def _publish(self, guild_id: int) -> None:
        saved, posted, now = (
            await settings.load(self._database, guild_id),
            self._posted[guild_id],
            unix_time(),
        )
        async with self._database.reading() as sql:
            events = [
                await tournaments.progress(sql, each)
                for each in await tournaments.newest_first(sql, guild_id, now - KEPT_CURRENT)
            ]
        wanted, alarms = {}, set[int]()
        for state in reversed(events):
            event = state.event
            lang = Localizer(saved.language or event.locale, self._services.emojis)
            for name, screen in views.bulletins(state, now, lang).items():
                wanted[key := f"tournament {event.id} {name}"] = screen
                if key not in posted:
                    await self._keep(Bulletin(guild_id, key, event.channel_id))
            alarms |= {each.time_up_at for each in event.rounds[-1:]}
        for key, bulletin in list(posted.items()):
            kind, *details = key.split()
            if kind == "leaders":
                wanted[key] = await self._leaderboard(guild_id, Leaders(*details), saved)
                alarms |= {now - now % 3600 + 3600} if "today" in details else set()
            if key not in wanted:
                await self._drop(bulletin, take_down=int(details[0]) in [state.event.id for state in events])
            elif key in posted:
                self._sync(posted[key]).show(wanted[key], LEADERS_REST * self._services.options.rests)
        self._timers[guild_id].keep(
            {at: (at - now + 1, partial(self._ring, guild_id)) for at in alarms if at > now}
        )

    async def _ring(self, guild_id: int) -> None:
        self.refresh(guild_id)

    async def _leaderboard(self, guild_id: int, leaders: Leaders, saved: settings.Settings) -> Screen:
        periods, usual = period_names(await seasons.newest_first(self._database, guild_id))
        period = usual if leaders.period == "usual" else leaders.period
        scope = Scope.of(guild_id, leaders.rules, period, saved.people_only, int(leaders.seats))
        rows = await (standings.by_rating if leaders.by == "rating" else standings.by_points)(
            self._database, scope
        )
        lang = Localizer(saved.language or leaders.locale)
        return posted_leaderboard(
            rows, game_name(scope.rules, scope.seats), periods[period], leaders.by == "rating", lang
        )

    def _sync(self, bulletin: Bulletin) -> MessageSync:
        guild_id, key, channel_id, message_id = bulletin
        if (guild_id, key) not in self._syncs:
            # The name makes the nonce, which must repeat after a crash, but not for a new leaderboard.
            name = f"{guild_id} {key} {token_hex(4) if key.startswith('leaders') else ''}"
            address = Address(channel_id, message_id) if message_id else None
            writer = MessageWriter(self._services.sender, name, None, channel_id, address)
            self._syncs[guild_id, key] = MessageSync(writer, partial(self._written, guild_id, key))
        return self._syncs[guild_id, key]

    def _written(self, guild_id: int, key: str, written: Written) -> None:
        address, bulletin = written.sync.writer.address, self._posted[guild_id].get(key)
        if (
            address
            and bulletin
            and address.message_id != bulletin.message_id
            and written.sync is self._syncs.get((guild_id, key))
        ):
            self._posted[guild_id][key] = moved = bulletin._replace(message_id=address.message_id)
            self._services.tasks.start(bulletins.save(self._database, moved))

    async def _keep(self, bulletin: Bulletin) -> None:
        self._posted[bulletin.guild_id][bulletin.key] = bulletin
        await bulletins.save(self._database, bulletin)

    async def _drop(self, bulletin: Bulletin, take_down: bool = False) -> None:
        sync = self._sync(bulletin)
        del self._syncs[bulletin[:2]]
        self._posted[bulletin.guild_id].pop(bulletin.key, None)
        if take_down and sync.is_current:
            await sync.writer.take_down()
        elif take_down:  # after the write that is on its way
            sync.show(None)
        await bulletins.remove(self._database, bulletin)
