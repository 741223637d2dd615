"""What the fu-counting games add to the table."""

import pytest

from tests.engine.rules.test_classical import NINE_LONE, QUIET, READY, UNCONNECTED
from tests.support.club import alts, text


async def test_a_result_shows_the_fu_the_doubles_and_the_losers_settlement(club):
    club.deal("classical", **QUIET | {"E": READY, "W": "2459m1368p6s777z3z", "draws": "6z4s"})
    await club.start(rules="classical")
    await club.play("Ann ready 6z, Bo discard 4s, Ann win")
    result = club.find("Ann wins from Bo · 120 points (30 fu × 4)")
    for line in (
        "Base 副底 · **20 fu**",
        "Concealed hand 門前清 · **10 fu**",
        "Original call 起叫 · **1 double**",
        "Cy pays **240** to Ann",
        "Di pays **16** to Cy",
        "Concealed triplet of Red Dragon · **8 fu**",
    ):
        assert line in text(result)
    assert any(alt.startswith("16 points (8 fu × 2) · Cy") for alt in alts(result))
    assert club.points == {"Ann": 720, "Bo": -256, "Cy": -208, "Di": -256}


@pytest.mark.parametrize("how", ["type", "tap"])
@pytest.mark.parametrize(
    ("tiles", "move", "outcome"),
    [(NINE_LONE, "Bo redeal", "a redeal"), (UNCONNECTED, "Bo win", "Bo wins · 200 points")],
)
async def test_the_dealt_tiles_can_end_a_hand(club, how, tiles, move, outcome):
    club.deal("ningbo", **QUIET | {"S": tiles})
    await club.start(rules="ningbo")
    await club.play(move, how)
    assert club.find(outcome)


@pytest.mark.parametrize("rules", ["shanghai-classical", "cantonese-old"])
async def test_the_lobby_says_when_the_rules_are_a_reconstruction(club, rules):
    await club.ann.slash("table open", rules=rules)
    assert club.find("A reconstruction")
