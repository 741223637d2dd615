"""Computer players at one table, match after match."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from engine.play.deal import Deal
from engine.play.referee import Referee
from engine.players import Player
from engine.rule_set import RuleSet


def play_hand(
    rules: RuleSet, deal: Deal, players: Sequence[Player], chance: Random, rounds: int | None = None
) -> Referee:
    referee = Referee(rules, deal)
    referee.run_on()
    while not referee.over:
        seat = referee.waiting[0]
        player = players[deal.position.seating[seat]]
        decision = referee.decision(seat)
        referee.answer(seat, player(rules, replace(decision, rounds=rounds) if rounds else decision, chance))
        referee.run_on()
    return referee


def play_matches(
    rules: RuleSet, players: Sequence[Player], hands: int, chance: Random
) -> Iterator[list[Referee]]:
    """Plays that many hands in all, so the last match may be cut short."""
    while hands:
        match, position = [], rules.first_position()
        while hands:
            referee = play_hand(rules, rules.shuffle(position, chance), players, chance, rules.match_rounds)
            match.append(referee)
            hands -= 1
            if rules.ends_match(referee.hand, rules.match_rounds):
                break
            position = rules.next_position(referee.hand)
        yield match
