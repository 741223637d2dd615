"""Riichi beside riichienv, move by move."""

import pytest

from engine.rules.riichi import draws, play
from tests.support import lockstep

RARE = {
    *("robbed added kans", "robbed concealed kans", "wins after a kan", "two winners", "three winners"),
    *("pao on a ron", "pao on a self-draw", "ends of matches"),
    *("fanpai", "nagashimangan", "kyushukyuhai", "sufonrenta", "suchareach", "sukaikan", "sanchaho"),
}


def test_every_menu_and_payment_agrees_through_every_rare_ending():
    counts, differences = lockstep.play(400)
    assert differences == []
    assert RARE - counts.keys() == set()


def test_three_players_agree_too():
    counts, differences = lockstep.play(150, seats=3)
    assert differences == []
    assert counts["robbed Norths"] and counts["Norths set aside"] > 100 and counts["nagashimangan"]


@pytest.mark.parametrize(
    ("owner", "name", "wrong", "found"),
    [
        (draws, "NOT_READY_STAKE", 1200, "the payments"),
        (draws, "MANGAN", 1920, "nagashimangan"),
        (play, "swapped_kinds", lambda *_: set(), "the menus"),
    ],
)
def test_a_planted_fault_is_found(monkeypatch, owner, name, wrong, found):
    monkeypatch.setattr(owner, name, wrong)
    assert any(found in difference for difference in lockstep.play(40)[1])
