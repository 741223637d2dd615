"""Computer players. Each is a function from a seat's decision to one of its legal moves."""

from collections.abc import Callable
from random import Random

from engine.play.actions import Action
from engine.play.referee import Decision
from engine.play.rule_set import RuleSet
from engine.players import beginner, judge, planner

Player = Callable[[RuleSet, Decision, Random], Action]

PLAYERS: dict[str, Player] = {
    "easy": beginner.choose,
    "normal": lambda rules, decision, chance: planner.choose(rules, decision),
    "strong": lambda rules, decision, chance: judge.choose(rules, decision),
    "random": lambda rules, decision, chance: chance.choice(decision.legal),
}
