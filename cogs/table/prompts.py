"""The decision that each person has been given: when it reached them, and how long they have."""

from collections.abc import Sequence
from dataclasses import dataclass

from cogs.table import timing
from cogs.table.table import Table, now
from engine.players.coach import Advice
from engine.text import Text
from engine.tiles import Seat


@dataclass
class Prompt:
    key: str
    seat: Seat
    seconds: float | None  # with the bank
    bank: int = 0
    reminders: int = 0  # sent so far
    deadline: int | None = None  # as shown; the clock starts on delivery, so it is never earlier
    running_since: float | None = None
    reached_at: int | None = None  # a snowflake, so that only Discord's own clock is compared
    answered: bool = False
    notice: Text | None = None
    opened: str = ""
    advice: Sequence[Advice] = ()

    def wind_up(self) -> None:
        self.running_since = None
        self.deadline = int(now() + self.seconds) if self.seconds else None

    @property
    def seconds_left(self) -> float | None:
        return self.seconds and max(self.seconds - (now() - (self.running_since or now())), timing.MOMENT)


class Prompts:
    def __init__(self) -> None:
        self.current: dict[int, Prompt] = {}
        self._lapsed_at: dict[int, float] = {}
        # One that comes back, after a pause or a change of mind about leaving, has only what was left.
        self._withdrawn: dict[Seat, tuple[str, float | None]] = {}
        self._banks: dict[Seat, int] = {}  # what is left in this hand
        self._hand_number = 0

    def follow(self, table: Table) -> None:
        before, self.current = self.current, {}
        for prompt in before.values():
            if prompt.bank:
                self._banks[prompt.seat] = min(prompt.bank, int(prompt.seconds_left or 0))
        if self._hand_number != table.state.hand_number:
            self._hand_number, self._banks = table.state.hand_number, {}
        for seat in table.asked:
            owner, referee = table.owner(seat), table.referee
            assert owner and referee
            key = f"{table.state.hand_number}.{referee.prompts[seat]}"
            if owner.id in before and before[owner.id].key == key:
                self.current[owner.id] = before.pop(owner.id)
                continue
            clock = timing.clock_of(table.state)
            has_discarded = referee.view(None).seats[seat].river
            seconds = clock.claim if referee.ask.secret else clock.turn if has_discarded else clock.first_turn
            last_key, left = self._withdrawn.get(seat, ("", None))
            bank = 0 if referee.ask.secret else self._banks.get(seat, clock.bank)
            self.current[owner.id] = Prompt(
                key, seat, left if last_key == key else seconds and seconds + bank, bank
            )
            self.current[owner.id].wind_up()
        self._withdrawn |= {prompt.seat: (prompt.key, prompt.seconds_left) for prompt in before.values()}
        if not table.state.paused:
            self._lapsed_at |= {user_id: now() for user_id, prompt in before.items() if not prompt.answered}

    def delivered(self, user_id: int, key: str, at: int | None) -> None:
        """With no time it could not be delivered, and its clock runs anyway."""
        if (prompt := self.current.get(user_id)) and prompt.key == key:
            prompt.running_since = prompt.running_since or now()
            prompt.reached_at = prompt.reached_at or at

    def was_typed_blind(self, user_id: int, typed_at: int) -> bool:
        """Whether a typed move cannot have been meant for its sender's current prompt."""
        if not (prompt := self.current.get(user_id)):
            return False
        just_lapsed = now() - self._lapsed_at.pop(user_id, 0) < timing.LATE
        return just_lapsed or prompt.reached_at is None or typed_at < prompt.reached_at
