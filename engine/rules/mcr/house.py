"""The house rules of Chinese Official."""

from engine.options import Number, Switch
from engine.rule_set import RuleSet
from engine.text import Text


class McrHouse(RuleSet):
    min_fan = Number(Text("The fewest fan that win, flowers aside. Lower it for beginners."), 8, range(9))
    mixed_kongs = Number(
        Text("The worth of one open and one concealed kan. At 3 they are listed as 明杠 and 暗杠."),
        5,
        (3, 5, 6),
    )
    fully_concealed = Switch(
        Text("A self-drawn hand that is always concealed, such as 七对, scores 不求人 and not 自摸."), False
    )
    terminal_triple_pung = Switch(Text("All terminals (清幺九) may add triple triplet (三同刻)."), True)
