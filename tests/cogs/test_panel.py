"""The panel as a player on a phone meets it, and an expert's habits."""

import re

import pytest
from discord import ButtonStyle

from cogs.hosting.services import Options
from tests.support.club import alts, buttons, open_club, read_aloud, text
from tests.support.deals import QUIET, SELF_DRAW, THREE_CLAIMS

PON_FOR_WEST = {**QUIET, "W": "369m369p369s1255z"}
READY = {**QUIET, "E": "123m456p789s2355s", "draws": "6s6z7z5z6z7z"}


def labels(guest):
    return [button["label"] for button in buttons(guest.panel)]


def bright(guest):
    return [b["label"] for b in buttons(guest.panel) if b["style"] != ButtonStyle.secondary.value]


async def test_a_win_is_the_question_and_the_first_and_only_bright_button(club):
    club.deal(**{**THREE_CLAIMS, "W": "12456789p369s15z", "N": "1233345m666777z"})
    await club.start()
    assert not any("Win" in label for label in labels(club.ann))
    await club.ann.tap("discard 3m")
    assert "Win on Ann's 3 of Characters?" in read_aloud(club.di.panel)
    assert bright(club.di) == labels(club.di)[:1] == ["Win on this tile"] and "Kan" in labels(club.di)


@pytest.mark.parametrize(("locale", "chi"), [("en-US", "Chi 4·5"), ("zh-TW", "上 4·5")])
async def test_no_button_shows_notation_and_hong_kong_has_its_own_word_for_chi(club, locale, chi):
    club.speak(Ann=locale, Bo=locale)
    club.deal(**THREE_CLAIMS)
    await club.start()
    shown = labels(club.ann)
    await club.ann.tap("discard 3m")
    assert chi in labels(club.bo)
    assert not [label for label in shown + labels(club.bo) if re.search(r"\d[mpsz]", label)]


async def test_the_readers_seat_is_the_last_on_their_board(club):
    await club.start()
    assert re.findall(r"(\w+), \w+, 0 points", alts(club.bo.panel)[0]) == ["West", "North", "East", "South"]


async def test_riichi_names_the_hand_and_each_declarations_waits_and_tells_drawn_discards_apart(club):
    club.deal("riichi", **{**READY, "S": "258m258p28s12347z", "N": "19m19p19s1234567z"})
    await club.start(rules="riichi")
    assert alts(club.ann.panel)[0].startswith("East 1.")
    assert re.search(r"6 of Bamboo → 1 of Bamboo 4 of Bamboo \([78] left\)", read_aloud(club.ann.panel))
    await club.play("Ann discard 6s")
    await club.play_out(until=lambda: "discard 2m" in club.bo.moves)
    await club.bo.tap("discard 2m")
    seats = club.env.bot.host.tables[0].table.referee.view(None).seats
    assert [seat.river[0].just_drawn for seat in seats[:2]] == [True, False]


async def test_auto_win_takes_a_win_unasked(club):
    club.deal(**SELF_DRAW)
    await club.start(length="hand")
    await club.bo.click(club.bo.panel, "Auto win")
    assert "✓ Auto win" in labels(club.bo)
    await club.ann.tap("discard 7z")
    assert club.points["Bo"] == 48


async def test_auto_win_is_not_offered_where_players_must_count_for_themselves(club):
    await club.start(house="false-win=share")
    assert "Auto win" not in labels(club.bo) and "No calls" in labels(club.bo)


async def test_no_calls_passes_the_claim_in_hand_and_lasts_until_the_next_deal(club):
    club.deal(**{**PON_FOR_WEST, "S": SELF_DRAW["S"], "draws": "5z4s"})
    await club.start()
    await club.ann.tap("discard 5z")
    await club.cy.click(club.cy.panel, "No calls")
    await club.bo.tap("win")
    await club.wait(46)
    assert "No calls" in labels(club.cy)


async def test_habits_change_nothing_that_anyone_else_is_sent(club):
    club.deal(**QUIET)
    await club.start()

    def others():
        return [(m.id, m.edited_at, text(m)) for m in [*club.public, *club.ann.dms, *club.di.dms]]

    before = others()
    await club.wait(2)
    for habit in ("No calls", "Auto win"):
        await club.cy.click(club.cy.panel, habit)
    assert others() == before


async def test_a_long_turn_spends_the_time_bank_and_a_long_claim_does_not(tmp_path):
    async with open_club(tmp_path / "club.db", Options(human_pace=False, rests=False)) as club:
        club.deal(**PON_FOR_WEST)
        await club.start()
        assert "30 s bank" in text(club.ann.panel)
        await club.wait(45 + 12.5)
        await club.ann.tap("discard 5z")
        await club.wait(19)
        await club.play("Cy pass, Bo discard 6z")
        assert "30 s bank" in text(club.cy.panel) and "bank" not in text(club.ann.panel)
        await club.play("Cy discard 7z, Di discard 5z, Cy pass")
        assert "17 s bank" in text(club.ann.panel)


async def test_three_people_are_offered_their_own_game_and_it_is_ranked(club):
    await club.ann.slash("table open", length="hand")
    await club.bo.slash("table join")
    assert "Start as three" not in [button["label"] for button in buttons(club.find("Start"))]
    await club.cy.slash("table join")
    assert "moderator" in text(await club.bo.click(club.find("Fill with a computer"), "Start as three"))
    await club.ann.click(club.find("Start as three"), "Start as three")
    state = club.env.bot.host.tables[0].state
    assert len(state.players) == 3 and all(state.players) and state.ranked
