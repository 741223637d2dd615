"""The rule sets, and the one place that lists them."""

from collections.abc import Callable, Mapping

from engine.rule_set import RuleSet
from engine.rules.cantonese_new import CantoneseNew
from engine.rules.changsha import Changsha
from engine.rules.classical import (
    CantoneseOld,
    Classical,
    JapaneseClassical,
    Ningbo,
    ShanghaiClassical,
    TwentyTwo,
    Wufantou,
)
from engine.rules.fuzhou import Fuzhou
from engine.rules.hong_kong import HongKong
from engine.rules.mcr import Mcr
from engine.rules.riichi import Riichi
from engine.rules.shanxi_koudian import ShanxiKoudian
from engine.rules.shanxi_traditional import ShanxiTraditional
from engine.rules.sichuan import Sichuan
from engine.rules.zung_jung import ZungJung
from engine.text import Refusal, Text
from engine.written.verdict import Verdict, score_text

_ALL: list[type[RuleSet]] = [
    HongKong,
    Mcr,
    Riichi,
    Changsha,
    Sichuan,
    ShanxiKoudian,
    ShanxiTraditional,
    Fuzhou,
    ZungJung,
    Ningbo,
    Wufantou,
    TwentyTwo,
    Classical,
    ShanghaiClassical,
    JapaneseClassical,
    CantoneseOld,
    CantoneseNew,
]
RULE_SETS = {rules.id: rules for rules in _ALL}
DEFAULT = HongKong.id


def rule_set(name: str = DEFAULT, house: Mapping[str, str] | None = None) -> RuleSet:
    if name not in RULE_SETS:
        raise Refusal(
            Text('there are no rules called "{name}"; choose from {known}', name=name, known=list(RULE_SETS))
        )
    return RULE_SETS[name](house)


def score(rules: RuleSet, text: str, translate: Callable[[str], str] = str) -> Verdict:
    """As `score_text`, knowing what every rule set calls each pattern."""
    return score_text(rules, text, _ALL, translate)
