"""Tables of four people, who see only what the bot sends them."""

import asyncio
from dataclasses import dataclass, field
from itertools import count
from random import Random
from time import monotonic

from tests.support.loopback.server import DM_OFFSET

TYPED = {"discard": "tile", "chi": "tiles", "pon": "tiles", "kan": "tile"}


def custom_ids(message):
    return [
        b["custom_id"]
        for row in message.components
        for b in row.get("components", ())
        if not b.get("disabled")
    ]


def board_in(message):
    """The description of its first picture."""
    return next((part["items"][0]["description"] for part in message.components if "items" in part), None)


def command(name, /, **options):
    given = [{"name": key, "type": 3, "value": value} for key, value in options.items()]
    name, _, sub = name.partition(" ")
    return {
        "id": "3",
        "name": name,
        "type": 1,
        "options": [{"name": sub, "type": 1, "options": given}] if sub else given,
    }


@dataclass
class Party:
    channel: int
    users: list[int]
    options: dict[str, str]
    playing: bool = False
    moved_at: float = 0  # when its latest move, Ready or command reached the bot
    next_discard: float = 0
    offers: dict = field(default_factory=dict)  # when the move behind the latest claims was made, by board
    board_behind_since: float | None = None
    stale_board: str | None = None  # as it was before the discard that it has yet to show
    tries: dict = field(default_factory=dict)

    def cause_of(self, prompt, moves):
        """When the move was made that it follows from. For a claim, that is not someone else's answer."""
        verbs = {move.split(":")[-1].split()[0] for move in moves}
        if "pass" not in verbs or verbs.isdisjoint(("chi", "pon", "kan", "win")):
            self.offers.clear()
            return self.moved_at
        return self.offers.setdefault(board_in(prompt), self.moved_at)


class Crowd:
    def __init__(self, discord, move_every, typists, channel_share):
        """Of the people, `typists` type their moves; and of those, `channel_share` do so in the channel."""
        self.channel_share, self.plays_again = channel_share, True
        self.discord, self.move_every, self.typists = discord, move_every, typists
        self.chance = Random(1)
        self.parties = {}  # by channel and by user
        self.panels = {}  # each user's newest message with a decision: the prompt's key, and the message
        self.sent = {}  # the move that was chosen, by user and prompt
        self.acknowledged = set()  # those that the bot then showed as made
        self.claims = set()  # those that a better claim could overtake
        self.prompt_times, self.board_lags = [], []
        self.moves = self.hands = self.refused = 0
        self.is_still = False  # nobody moves, so that only the bot's own messages are seen
        self.tasks = set()
        self._ids = count(1000)
        discord.on_write = self._see

    def _later(self, work):
        self.tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self.tasks.discard)

    def stop(self):
        self.discord.on_write = lambda message, arrived: None
        for task in self.tasks:
            task.cancel()

    @property
    def tables(self):
        return sum(party.playing for key, party in self.parties.items() if key == party.channel)

    def boards_behind(self):
        """For how long each board that has yet to catch up has been waiting."""
        waiting = (party.board_behind_since for party in self.parties.values())
        return [monotonic() - since for since in waiting if since]

    def open(self, **options):
        party = Party(next(self._ids), [next(self._ids) for _ in range(4)], options)
        self.parties |= dict.fromkeys([party.channel, *party.users], party)
        self._later(self._gather(party))
        return party

    async def _say(self, party, user, name, **options):
        """Types a command, again if the bot was not there, and returns its answer."""
        while True:
            interaction = await self.discord.interact(user, party.channel, command(name, **options))
            party.moved_at = monotonic()
            for _ in range(35 if interaction else 5):
                await asyncio.sleep(0.1)
                if interaction and interaction.message and interaction.message.components:
                    return str(interaction.message.components)

    async def _gather(self, party):
        if "as many tables as I can" in await self._say(party, party.users[0], "table open", **party.options):
            self.refused += 1
            return
        for user in party.users[1:]:
            await self._say(party, user, "table join")
        await self._say(party, party.users[0], "table start")
        party.playing = True

    def _see(self, message, arrived):
        if not (party := self.parties.get(message.reader or message.channel)):
            return
        ids = custom_ids(message)
        if message.reader:
            self._see_panel(party, message, ids, arrived)
        elif any(each.startswith("rematch") for each in ids) and party.playing:
            party.playing = False
            self.hands += 1
            if self.plays_again:
                self.open(**party.options)
        elif party.board_behind_since and "Tiles left" in (board_in(message) or ""):
            if board_in(message) == party.stale_board and "Since then" not in str(message.components):
                return
            self.board_lags.append(arrived - party.board_behind_since)
            party.board_behind_since = None

    def _see_panel(self, party, message, ids, arrived):
        user, moves = message.reader, [each for each in ids if each.startswith("move:")]
        key = tuple(moves[0].split(":")[1:3]) if moves else None  # the table, and `hand.prompt`
        known = self.panels.get(user)
        is_panel = (
            moves
            or "Your tiles" in str(message.components)
            or any(i.startswith(("ready", "rematch")) for i in ids)
        )
        # The last hand's result is another message, so an edit to it can land after this hand's prompt.
        is_earlier = known and f"ready:{known[0][0]}:{int(known[0][1].split('.')[0]) - 1}" in ids
        if known and is_panel and key != known[0] and not is_earlier:
            if (user, known[0]) in self.sent:
                self.acknowledged.add((user, known[0]))
            del self.panels[user]
        if moves:
            self.panels[user] = key, message
            if not known or known[0] != key:
                self.prompt_times.append(arrived - party.cause_of(message, moves))
                self._later(self._decide(party, user, key, moves))
        for ready in (each for each in ids if each.startswith("ready") and (user, each) not in party.tries):
            party.tries[user, ready] = True
            self.hands += user == party.users[0]
            self._later(self._tap_later(user, message, ready))

    async def _tap_later(self, user, message, custom_id):
        """Again if it gets no answer, as a person would."""
        interaction = None
        while True:
            await asyncio.sleep(self.move_every * self.chance.uniform(1, 2))
            if interaction and interaction.answered:
                return
            if interaction := await self._tap(user, message, custom_id):
                self.parties[user].moved_at = interaction.sent_at

    async def _tap(self, user, message, custom_id):
        data = {"custom_id": custom_id, "component_type": 2}
        return await self.discord.interact(user, message.channel, data, message)

    async def _decide(self, party, user, key, moves):
        by_name = {each.split(":")[-1]: each for each in moves}
        eager = (
            "win"
            if "win" in by_name
            else "pass"
            if "pass" in by_name and self.chance.random() < 0.8
            else None
        )
        move = eager or self.chance.choice(list(by_name))
        if "pass" in by_name:
            self.claims.add((user, key))
        is_first, is_discard = True, move.startswith("discard")
        think = self.move_every * self.chance.uniform(0.15, 0.3)
        await asyncio.sleep(max(think, party.next_discard - monotonic() if is_discard else 0))
        if is_discard:
            party.next_discard = monotonic() + self.move_every * self.chance.uniform(0.8, 1.2)
        while (panel := self.panels.get(user)) and panel[0] == key:
            if self.is_still:
                await asyncio.sleep(self.move_every * self.chance.random())
                continue
            move = self.sent.setdefault((user, key), move)  # a panel shown twice gets the same answer
            interaction = await self._send(party, user, panel[1], move, by_name[move])
            if interaction and is_first:
                is_first, party.moved_at = False, interaction.sent_at
                self.moves += is_discard
                if is_discard and not party.board_behind_since:
                    party.board_behind_since, party.stale_board = interaction.sent_at, board_in(panel[1])
            await asyncio.sleep(max(self.move_every, 1) if interaction else 0.3)  # then again, if need be

    async def _send(self, party, user, message, move, custom_id):
        if party.users.index(user) >= 4 * self.typists:
            return await self._tap(user, message, custom_id)
        verb, _, tiles = move.partition(" ")
        if verb in TYPED:
            typed = command(verb, **{TYPED[verb]: tiles})
        else:
            typed = (
                command({"win": "hu"}.get(verb, verb))
                if verb in ("win", "pass")
                else command("declare", choice=move)
            )
        in_channel = party.channel % 2 < 2 * self.channel_share
        return await self.discord.interact(user, party.channel if in_channel else user + DM_OFFSET, typed)
