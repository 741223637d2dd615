"""What a finished hand is worth: its readings, their patterns, and who pays."""

from engine.scoring.naming import Stated
from engine.scoring.patterns import Condition, Line, Pattern, find_lines, keep_lines, means, sum_of
from engine.scoring.reading import Reading, Wait, readings
from engine.scoring.scorer import Payments, Score, Scorer, added_up, in_points
from engine.scoring.win import Win

__all__ = [
    "Condition",
    "Line",
    "Pattern",
    "Payments",
    "Reading",
    "Score",
    "Scorer",
    "Stated",
    "Wait",
    "Win",
    "added_up",
    "find_lines",
    "in_points",
    "keep_lines",
    "means",
    "readings",
    "sum_of",
]
