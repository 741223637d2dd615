"""What Hong Kong has in common with Cantonese new style, which is played the same way."""

from engine.options import Choice, Switch
from engine.play.deal import Deal
from engine.play.hand import Hand
from engine.rule_set import RuleSet
from engine.scoring import Win
from engine.text import Text
from engine.tiles import EAST


class CantoneseHouse(RuleSet):
    draw_dealer = Choice(Text("The deal after a drawn hand."), "stays", "passes")
    multiple_winners = Switch(
        Text("Everyone who claims a tile wins, and not just the nearest (截糊)."), False
    )
    pass_win_ban = Switch(Text("Having passed a win on a tile, you cannot win on it until you draw."), True)
    pass_pon_ban = Switch(Text("Having passed a pon of a tile, you cannot pon it until you draw."), True)


class CantoneseHand(Hand):
    rules: CantoneseHouse

    def __init__(self, rules: CantoneseHouse, deal: Deal) -> None:
        super().__init__(rules, deal)
        self.several_winners = rules.multiple_winners
        self.bans_passed_pons = rules.pass_pon_ban

    def dealer_stays(self) -> bool:
        return EAST in self.winners if self.winners else self.rules.draw_dealer == "stays"

    def bars(self, passed: Win, win: Win) -> bool:
        return self.rules.pass_win_ban and passed.tile == win.tile


def headline(faan: int, total: int) -> Text:
    return Text("{faan} faan (the limit)", faan=faan) if total > faan else Text("{faan} faan", faan=faan)


def too_few(faan: int, least: int) -> Text:
    return Text("{faan} faan; this table needs {least}", faan=faan, least=least)
