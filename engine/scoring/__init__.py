"""What a finished hand is worth: its readings, their patterns, and who pays."""

from engine.scoring.patterns import Condition, Line, Pattern, find_lines, keep_lines, means
from engine.scoring.reading import Reading, Wait, readings
from engine.scoring.scorer import Payments, Score, Scorer, Stated, added_up, in_points, paid_to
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
    "paid_to",
    "readings",
]
