"""A table's course from deal to deal. Synchronous: `LiveTable` adds the lock, the clock and storage."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random

from discord.utils import utcnow

from cogs.table import timing
from cogs.table.false_pauses import FalsePauses
from cogs.table.state import Ending, Habit, Length, Motion, Person, Phase, Preference, TableState
from engine.play.actions import CHI, PASS, PON, WIN, Ask
from engine.play.referee import Decision, Referee
from engine.players import PLAYERS
from engine.records.own import HandRecord, restore_hand
from engine.rule_set import RuleSet
from engine.rules import rule_set
from engine.tiles import Seat

TIMEOUTS_UNTIL_AWAY = 2
STAND_IN = "easy"  # for someone who is away or has left, so that playing is always the better choice


def now() -> float:
    return utcnow().timestamp()


def rounds_in(length: Length, rules: RuleSet) -> int | None:
    return {Length.ROUND: 1, Length.MATCH: rules.match_rounds}.get(length)


@dataclass(frozen=True, eq=False)
class Step:
    """Something that the table does by itself, after a delay."""

    delay: float
    run: Callable[[], None]


class Table:
    def __init__(self, state: TableState, chance: Random, human_pace: bool) -> None:
        self.state = state
        self.chance = chance
        self.human_pace = human_pace
        self.rules = rule_set(state.setup.rules, state.setup.house)
        self.referee: Referee | None = None
        self.step: Step | None = None
        self._step_is_for: object = None
        self._false_pauses = FalsePauses(chance)
        self._ask: Ask | None = None  # the one that the latest of those was drawn for

    def restore(self, record: HandRecord) -> None:
        """Raises if today's rules cannot play the record, or would pay a finished hand differently."""
        referee = restore_hand(self.rules, record)
        if self.state.phase is not Phase.PLAY and referee.hand.payments != record.payments:
            raise ValueError("the hand was booked with other payments")
        self.referee = referee

    def final_adjustment(self) -> list[int]:
        """What closing adds to each player's score: left-over deposits, and any awards for their place."""
        state = self.state
        final = self.rules.conclude(state.position).scores
        awards = self._awards() if state.places_count else [0 for _ in self.rules.seats]
        if state.places_withheld:
            awards = self._among_people(awards)
        return [final[player] + awards[player] - state.position.scores[player] for player in self.rules.seats]

    def _awards(self) -> list[int]:
        """What each player's finishing place would add, if the match ended now."""
        final, start = self.rules.conclude(self.state.position), self.rules.first_position().scores
        return [start[player] + final.points[player] - final.scores[player] for player in self.rules.seats]

    def _taken_from_computers(self, awards: list[int]) -> int:
        return sum(award for award, person in zip(awards, self.state.starters, strict=True) if person)

    def _among_people(self, awards: list[int]) -> list[int]:
        """The computers' part comes off those who would have had it, in proportion."""
        surplus = self._taken_from_computers(awards)
        kept = [award if person else 0 for award, person in zip(awards, self.state.starters, strict=True)]
        favoured = [player for player, award in enumerate(kept) if award * surplus > 0]
        whole = sum(kept[player] for player in favoured)
        for player in favoured:
            share = surplus * kept[player] // whole
            surplus, whole, kept[player] = surplus - share, whole - kept[player], kept[player] - share
        return kept

    # Who is where

    @property
    def hand_is_finished(self) -> bool:
        return self.referee is not None and self.referee.over and self.state.phase is not Phase.PLAY

    @property
    def progress(self) -> object:
        """Changes whenever play does."""
        return self.state.phase, self.referee and len(self.referee.moves)

    def owner(self, seat: Seat) -> Person | None:
        assert self.referee
        return self.state.players[self.referee.deal.position.seating[seat]]

    def seat_of(self, user_id: int) -> Seat | None:
        player = self.state.player_number(user_id)
        return None if player is None or not self.referee else self.referee.deal.position.seat_of(player)

    def played_by_person(self, seat: Seat) -> bool:
        owner = self.owner(seat)
        return owner is not None and not (owner.left or owner.away or self.state.computers_finish)

    @property
    def attentive(self) -> list[Person]:
        return [person for person in self.state.people if not (person.away or self.state.computers_finish)]

    @property
    def asked(self) -> list[Seat]:
        """The seats at which a person must decide now."""
        if not self.referee or self.state.phase is not Phase.PLAY or self.state.paused:
            return []
        return list(filter(self._is_put_to_person, self.referee.waiting))

    def _is_put_to_person(self, seat: Seat) -> bool:
        assert self.referee
        # A move that is forced, such as a discard after riichi, is made for its player.
        is_forced = len(self.referee.ask.legal[seat]) == 1 and not self.referee.hand.hides_forced_moves
        return self.played_by_person(seat) and not is_forced and not self._is_skipped(seat)

    def _is_skipped(self, seat: Seat) -> bool:
        assert self.referee
        owner, ask = self.owner(seat), self.referee.ask
        assert owner
        if WIN in ask.legal[seat]:
            return Habit.AUTO_WIN in owner.habits and not (ask.question or self.rules.allows_false_wins)
        if ask.offer and not ask.question and Habit.NO_CALLS in owner.habits:
            return True
        verbs = {action.verb for action in ask.legal[seat]}
        return Preference.SKIP_CALLS in owner.comforts and verbs <= {CHI, PON, PASS.verb}

    # From deal to deal

    def start(self) -> None:
        state = self.state
        self.chance.shuffle(order := list(self.rules.seats))
        if state.reserved:
            order = [state.reserved.index(person.id) for person in state.queue]
        state.players, state.starters = [None for _ in self.rules.seats], [None for _ in self.rules.seats]
        for player, person in zip(order, state.queue, strict=False):
            state.players[player], state.starters[player] = person, person.id
        state.queue, state.position, state.started_at = [], self.rules.first_position(), now()
        state.ranked = not state.why_unranked(self.rules)
        self.next_hand()

    def next_hand(self) -> None:
        state = self.state
        if not self.attentive:
            self.close(Ending.ABANDONED)
            return
        for number, player in enumerate(state.players):
            if player and player.left:
                state.players[number] = None
        while state.queue:
            person = state.queue.pop(0)
            number = state.reserved.index(person.id) if state.reserved else state.players.index(None)
            state.players[number] = person
        self._deal(redealt=False)

    def _deal(self, redealt: bool) -> None:
        state = self.state
        state.phase, state.votes, state.redealt = Phase.PLAY, {}, redealt
        state.hand_number += 1
        for owner in state.owners:
            owner.habits = [habit for habit in owner.habits if habit is not Habit.NO_CALLS]
        self.referee = Referee(self.rules, self.rules.shuffle(state.position, self.chance))

    def give_up_hand(self) -> None:
        """For a hand that cannot be played on: deal again, unless that has been tried."""
        if self.state.redealt or not self.attentive:
            self.referee = None
            self.close(Ending.BROKEN)
        else:
            self._deal(redealt=True)

    @property
    def _is_out_of_time(self) -> bool:
        limit = self.state.time_limit or timing.HOUR * (self.state.setup.length is Length.HOUR)
        return 0 < limit <= now() - self.state.started_at

    def _finish_hand(self) -> None:
        assert self.referee
        state, hand, length = self.state, self.referee.hand, self.state.setup.length
        state.phase, state.position = Phase.RESULT, self.rules.next_position(hand)
        if (
            length is Length.HAND
            or self._is_out_of_time
            or self.rules.ends_match(hand, rounds_in(length, self.rules))
        ):
            self.close(Ending.FINISHED)
        elif state.ending or not self.attentive:
            self.close(state.ending or Ending.ABANDONED)

    def close(self, ending: Ending) -> None:
        state = self.state
        state.phase, state.ending, state.paused = Phase.CLOSED, ending, False
        # Computers cannot insist on playing on, so a match that people can stop wins no places from them.
        if state.hand_number and state.places_count:
            taken = self._taken_from_computers(self._awards())
            # Slow play stops a timed one, so nor does it lose them any.
            is_timed = state.setup.length is Length.HOUR or (state.ranked and self._is_out_of_time)
            state.places_withheld = taken != 0 if is_timed else taken > 0 and ending is not Ending.FINISHED

    def pause(self) -> None:
        self.state.paused, self.state.paused_at = True, now()

    def resume(self) -> None:
        self.state.paused = False
        self.state.votes.pop(Motion.RESUME, None)
        self._false_pauses.put_off(now() - self.state.paused_at)

    def warn_of_closing(self) -> None:
        self.state.closing_at = int(timing.idle_at(self.state))

    def abandon(self) -> None:
        """Computers finish any hand in play, so that walking away dodges no loss."""
        if self.state.phase is Phase.LOBBY and self.state.reserved:
            return  # it waits for the others, until its own time
        if self.state.phase is not Phase.PLAY:
            self.close(Ending.ABANDONED)
        self.state.paused, self.state.closing_at = False, None
        for person in self.state.people:
            person.away = True

    def finish_now(self) -> None:
        """Others are waiting for this table, so here coming back does not stop the computers."""
        if self.state.phase is Phase.PLAY:
            self.state.computers_finish = True
            self.abandon()
        elif self.state.phase is Phase.RESULT:
            self.close(Ending.FINISHED)

    def lose_channel(self) -> None:
        """Coming back by DM can finish the hand, but not keep the table open."""
        if self.state.phase is Phase.LOBBY:
            self.close(Ending.ABANDONED)
        self.abandon()
        self.state.ending = self.state.ending or Ending.ABANDONED

    def time_out(self, seat: Seat) -> None:
        assert self.referee
        # Only turns count: being marked away is public, and must not show that someone had a claim.
        if (owner := self.owner(seat)) and not self.referee.ask.secret:
            owner.timeouts += 1
            owner.away = owner.timeouts >= TIMEOUTS_UNTIL_AWAY
        self.referee.answer(seat, self.referee.decision(seat).fallback, by_proxy=True)

    # What needs no person

    def advance(self) -> None:
        """Takes every step that is due, and leaves in `step` the one to be waited for."""
        while True:
            state, referee = self.state, self.referee
            moment = (
                (
                    state.phase,
                    state.paused,
                    state.hand_number,
                    self.asked,
                    bool(self.attentive),
                    self._all_ready(),
                    bool(state.awaited),
                ),
                referee and (len(referee.moves), referee.ask, referee.over),
            )
            # A pause that is running is not drawn again because someone joined or looked at their hand.
            if moment != self._step_is_for:
                self._step_is_for, self.step = moment, self._next_step()
            if not self.step or self.step.delay:
                return
            self.take_step()

    def take_step(self) -> None:
        assert self.step
        step, self.step, self._step_is_for = self.step, None, None
        step.run()

    def _all_ready(self) -> bool:
        ready = self.state.votes.get(Motion.READY, [])
        return all(person.id in ready for person in self.attentive)

    def _next_step(self) -> Step | None:
        state, referee = self.state, self.referee
        if state.phase is Phase.LOBBY and state.reserved:
            return Step(max(state.starts_by - now(), timing.LEAST_WAIT) if state.awaited else 0, self.start)
        if state.paused or state.phase in (Phase.LOBBY, Phase.CLOSED):
            return None
        if state.phase is Phase.RESULT:
            return Step(0 if self._all_ready() else timing.clock_of(state).result, self.next_hand)
        if referee is None:
            return Step(0, self.give_up_hand)
        if referee.over:
            return Step(0, self._finish_hand)
        if referee.ask is not self._ask:
            self._ask = referee.ask
            self._begin_false_pause(referee)
        if referee.settled:
            return Step(self._wait_after_answers(referee), referee.resume)
        for seat in referee.waiting:
            if seat not in self.asked:
                return Step(self._thinking_time(referee), self._computer_move(referee, seat))
        return None

    def decision(self, seat: Seat) -> Decision:
        """With the length of the match, so that a computer or a hint can play for place."""
        assert self.referee
        return replace(self.referee.decision(seat), rounds=rounds_in(self.state.setup.length, self.rules))

    def _computer_move(self, referee: Referee, seat: Seat) -> Callable[[], None]:
        def move() -> None:
            decision = self.decision(seat)
            if self.played_by_person(seat):
                referee.answer(seat, decision.fallback, by_proxy=True)
            else:
                stands_in = self.owner(seat) is not None
                level = STAND_IN if stands_in else self.state.setup.computers
                referee.answer(seat, PLAYERS[level](self.rules, decision, self.chance), by_proxy=stands_in)

        return move

    def _thinking_time(self, referee: Referee) -> float:
        if not self.human_pace or referee.ask.secret:
            return 0
        usual = timing.COMPUTER_TURN if self.attentive else timing.UNWATCHED_TURN
        return max(usual, self._false_pauses.left(now()))

    def _begin_false_pause(self, referee: Referee) -> None:
        """It rests on nothing but what everyone can see."""
        ask, hand = referee.ask, referee.hand
        if ask.secret:
            unseen, least = (
                [seat for seat in self.rules.seats if not ask.offer or seat != ask.offer.source],
                0.0,
            )
        else:  # a locked hand's discard is made for it, unless it could make a kan or win
            unseen = [seat for seat in ask.legal if seat in hand.locks and not hand.hides_forced_moves]
            least = timing.COMPUTER_TURN
        if self.human_pace and len(self.state.owners) > 1 and any(map(self.played_by_person, unseen)):
            longest = min(timing.clock_of(self.state).claim or timing.HOUR, timing.LONGEST_FALSE_PAUSE)
            self._false_pauses.begin(now(), least, longest)
        else:
            self._false_pauses.begin(now(), 0, 0)

    def _wait_after_answers(self, referee: Referee) -> float:
        answered = [seat for seat in referee.ask.legal if referee.answered(seat)]
        if referee.ask.secret and any(map(self._is_put_to_person, answered)):
            self._false_pauses.note_real_answer(now())
        # After a win that ends the hand there is nothing left to hide.
        is_over = referee.hand.wins_come_together and WIN in map(referee.answered, answered)
        return 0 if is_over else self._false_pauses.left(now())
