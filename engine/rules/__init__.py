"""The rule sets, and the one place that lists them."""

from collections.abc import Callable, Mapping
from contextlib import suppress

from engine.options import Preset
from engine.rule_set import RuleSet
from engine.rules.cantonese_new import CantoneseNew
from engine.rules.changsha import Changsha
from engine.rules.classical.cantonese_old import CantoneseOld
from engine.rules.classical.japanese import JapaneseClassical
from engine.rules.classical.late import Classical, ShanghaiClassical
from engine.rules.classical.ningbo import Ningbo
from engine.rules.classical.wufantou import TwentyTwo, Wufantou
from engine.rules.fuzhou import Fuzhou
from engine.rules.hong_kong import HongKong
from engine.rules.mcr import Mcr
from engine.rules.riichi import Riichi
from engine.rules.sanma import Sanma
from engine.rules.shanxi_koudian import ShanxiKoudian
from engine.rules.shanxi_traditional import ShanxiTraditional
from engine.rules.sichuan import Sichuan
from engine.rules.singaporean import Singaporean
from engine.rules.taiwanese import Taiwanese
from engine.rules.zung_jung import ZungJung
from engine.text import Refusal, Text
from engine.written.verdict import Verdict, score_text

# In the order that people are offered them: the most played first, and the historical last.
_ALL: list[type[RuleSet]] = [
    HongKong,
    Riichi,
    Sanma,
    Mcr,
    Taiwanese,
    Singaporean,
    Sichuan,
    Changsha,
    Fuzhou,
    ZungJung,
    ShanxiKoudian,
    ShanxiTraditional,
    Classical,
    ShanghaiClassical,
    JapaneseClassical,
    CantoneseOld,
    CantoneseNew,
    Ningbo,
    Wufantou,
    TwentyTwo,
]
RULE_SETS = {rules.id: rules for rules in _ALL}
DEFAULT = HongKong.id


def rule_set(name: str = DEFAULT, house: Mapping[str, str] | None = None) -> RuleSet:
    if name not in RULE_SETS:
        raise Refusal(
            Text('there are no rules called "{name}"; choose from {known}', name=name, known=list(RULE_SETS))
        )
    return RULE_SETS[name](house)


def with_seats(rules: RuleSet, count: int) -> RuleSet | None:
    """The same game for this many players, with the house rules that carry over, if it has such a form."""
    if rules.seat_count == count:
        return rules
    for other in _ALL:
        if (other.four_seat_id or other.id) == (rules.four_seat_id or rules.id):
            # A preset that the other lacks carries over as the rules that it stands for.
            house = _taken_by(other, {**rules.house, "players": str(count)})
            if any(isinstance(rules.options()[name], Preset) for name in rules.house.keys() - house.keys()):
                changed = {n: text for n, text in rules.values.items() if text != rules.options()[n].default}
                house = _taken_by(other, changed) | house
            with suppress(Refusal):
                if (form := other(house)).seat_count == count:
                    return form
    return None


def _taken_by(rules: type[RuleSet], house: Mapping[str, str]) -> dict[str, str]:
    taken = {}
    for name in house.keys() & rules.options().keys():
        with suppress(Refusal):
            rules.options()[name].read(house[name])
            taken[name] = house[name]
    return dict(sorted(taken.items()))


def score(rules: RuleSet, text: str, translate: Callable[[str], str] = str) -> Verdict:
    """As `score_text`, knowing what every rule set calls each pattern."""
    return score_text(rules, text, _ALL, translate)
