"""Riichi's house rules, a module to a subject. The defaults are Tenhou's ranked game."""

from collections.abc import Mapping

from engine.rule_set import RuleSet
from engine.rules.riichi.house.common import CommonOptions
from engine.rules.riichi.house.dora import DoraOptions
from engine.rules.riichi.house.draws import DrawOptions
from engine.rules.riichi.house.kans import KanOptions
from engine.rules.riichi.house.match import MatchOptions
from engine.rules.riichi.house.qualifying import QualifyingOptions
from engine.text import Text

# An option, the one that it refines, and the value of that one which leaves it nothing to refine.
_REFINEMENTS = (
    ("ura-from-indicator", "ura-dora", "off"),
    ("ura-refusal", "ura-dora", "off"),
    ("ura-refusal-mode", "ura-refusal", "off"),
    ("dora-change-trigger", "dora-change", "off"),
    ("dora-change-dead-wall", "dora-change", "off"),
    ("dora-change-limit", "dora-change", "off"),
    ("kan-without-indicator", "kan-dora", "off"),
    ("kan-dora-on-rinshan", "kan-dora", "off"),
    ("kan-dora-on-chankan", "kan-dora", "off"),
    ("kan-dora-on-ron", "kan-dora-timing", "immediate"),
    ("four-kan-abort-timing", "four-kan-abort", "off"),
    ("four-kan-abort-timing", "abortive-draws", "off"),
    ("rinshan-pao-as", "rinshan-pao", "off"),
    ("rinshan-pao-overlap", "rinshan-pao", "off"),
    ("rinshan-pao-overlap", "pao", "off"),
    ("bare-riichi", "min-han", "one"),
    ("tsumo-is-fixed", "min-han", "one"),
    ("formal-tenpai-two-han", "min-han", "one"),
    ("concealed-kan-before-yakuhai", "call-order", "free"),
    ("yakuhai-kan-is-late", "call-order", "free"),
    ("tenpai-order", "hide-tenpai", "off"),
)


# Menus list the options of the last of these first.
class RiichiHouse(
    DrawOptions, QualifyingOptions, KanOptions, DoraOptions, MatchOptions, CommonOptions, RuleSet
):
    deposit = 1000

    def __init__(self, house: Mapping[str, str] | None = None) -> None:
        super().__init__(house)
        self.most_dice = 2 if self.opening_indicators.startswith("doubles") else 0
        self.fine = 20000 if self.false_win == "after-uma" else 0

    def contradiction(self) -> Text | None:
        for name, refined, value in _REFINEMENTS:
            if self.values[name] != self.options()[name].default and self.values[refined] == value:
                return Text(
                    "{name} means nothing while {other} is {value}", name=name, other=refined, value=value
                )
        if self.return_points < self.start_points:
            return Text("return-points cannot be less than start-points")
        if self.dead_wall < (least := 4 + 2 * self.most_opening_indicators):
            return Text("the opening indicators need a dead-wall of at least {least}", least=least)
        if not self.abortive_draws and (
            self.four_kan_abort == "declarer-chooses" or self.fifth_kan_after_solo_four.startswith("abort")
        ):
            return Text("a kan cannot abort the hand while abortive-draws is off")
        if self.fifth_kan and self.abortive_draws and self.four_kan_abort == "on":
            return Text("there can be no fifth-kan while four-kan-abort is on")
        if self.last_replacement == "never-last" and (
            self.dead_wall_on_kan.startswith("grows") or not self.kan_cutoff
        ):
            return Text("last-replacement=never-last rules out a growing dead wall and kan-cutoff=none")
        return None
