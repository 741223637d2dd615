"""Computer players. Each is a function from a seat's decision to one of its legal moves."""

from collections.abc import Callable
from random import Random

from engine.play.actions import Action
from engine.play.referee import Decision
from engine.players import easy, normal, strong
from engine.rule_set import RuleSet

Player = Callable[[RuleSet, Decision, Random], Action]

PLAYERS: dict[str, Player] = {
    "easy": easy.choose,
    "normal": lambda rules, decision, chance: normal.choose(rules, decision),
    "strong": lambda rules, decision, chance: strong.choose(rules, decision),
    "random": lambda rules, decision, chance: chance.choice(decision.legal),
}
