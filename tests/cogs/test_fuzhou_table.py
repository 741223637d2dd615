"""What Fuzhou adds to the table."""

import pytest

from cogs.views.localizer import Localizer
from cogs.views.screen import Picture
from cogs.views.verdict import answer
from engine.rules import rule_set
from engine.written.verdict import score_text
from tests.support.club import alts, parts, text

DEAL = {
    "E": "1478m11479p1134679s",
    "S": "2258m22588p2225589s",
    "W": "123456m234567p1188s",
    "N": "1478m14477p3446779s",
    "draws": "6m",
    "back": "3f9m",
}


@pytest.mark.parametrize("how", ["type", "tap"])
async def test_the_gold_is_robbed_after_a_restart(club, how):
    club.deal("fuzhou", **DEAL)
    await club.start(rules="fuzhou")
    assert "Gold: 9 of Characters" in alts(club.board)[0]
    await club.play("Ann discard 6m", how)
    await club.restart()
    assert "Rob it and win?" in text(club.cy.panel) and not club.bo.moves
    await club.play("Cy win", how)
    assert "Robbing the gold 抢金 · **30**" in text(club.find("40 points"))
    assert club.points == {"Ann": -40, "Bo": -40, "Cy": 120, "Di": -40}


@pytest.mark.parametrize("how", ["type", "tap"])
async def test_a_hand_goes_on_when_the_gold_is_let_pass(club, how):
    club.deal("fuzhou", **{**DEAL, "draws": "9p1z", "back": "3f9m8s"})
    await club.start(rules="fuzhou")
    await club.play("Ann discard 9p, Cy pass", how)
    assert "Flowers: East Wind" in alts(club.bo.panel)[-1]
    await club.play("Bo discard 8s, Cy win", how)
    assert "Bare hand 平胡 · **30**" in text(club.find("Cy wins from Bo"))


@pytest.mark.parametrize(
    ("south", "drawn", "kans"), [("123456789m1234567p", "9p", 0), ("1111m2222p3333s4444s", "9p", 4)]
)
async def test_the_fullest_panels_fit_in_one_message(club, south, drawn, kans):
    club.deal("fuzhou", E="1z", S=south, draws=f"9s{drawn}", back="9s8s")
    await club.start(rules="fuzhou")
    await club.play("Ann discard 9s")
    await pass_claims(club)
    assert sum(move.startswith("kan") for move in club.bo.moves) == kans
    assert sum(move.startswith("discard") for move in club.bo.moves) == 17 - 3 * kans
    assert len(parts(club.bo.panel)) <= 40


async def pass_claims(club):
    while asked := [guest for guest in club.seated if "pass" in guest.moves]:
        await asked[0].tap("pass")


def test_a_scored_hands_picture_stars_the_gold_in_its_set():
    rules = rule_set("fuzhou")
    screen = answer(score_text(rules, rules.example), 1, Localizer())
    (picture,) = (part for part in screen.parts if isinstance(part, Picture))
    starred = [[laid.wild for laid in group] for group in picture.subject.standing]
    assert [group for group in starred if any(group)] == [[False, True, False]]
