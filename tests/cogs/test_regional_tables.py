"""Games for three, Taiwanese and Singaporean, at real tables."""

import pytest

from engine.notation import read_settings
from engine.rules import rule_set
from tests.support.club import alts, text

GAMES = [
    ("sanma", ""),
    ("hong-kong", "players=3"),
    ("sichuan", "players=3"),
    ("taiwanese", ""),
    ("singaporean", ""),
]


@pytest.mark.parametrize(("rules", "house"), GAMES)
async def test_a_hand_goes_on_through_a_restart_and_is_booked_for_each_seat(club, rules, house):
    await club.start(2, rules=rules, length="hand", **({"house": house} if house else {}))
    moves = iter(range(6, -1, -1))
    await club.play_out(until=lambda: not next(moves))
    offered = [guest.moves for guest in club.seated]
    await club.restart()
    await club.wait(1)
    assert any(offered) and [guest.moves for guest in club.seated] == offered
    await club.play_out()
    assert club.find("Final scores")
    booked = club.sql("SELECT points FROM ledger JOIN results ON id = result_id WHERE kind = 'hand'")
    assert len(booked) == rule_set(rules, read_settings(house)).seat_count


@pytest.mark.parametrize("how", ["tap", "type"])
async def test_a_north_is_set_aside_and_won_on(club, how):
    club.deal("sanma", E="4z", S="123456p789s5554z")
    await club.start(3, rules="sanma", length="hand")
    await club.play("Ann kita 4z", how)
    assert "which Ann set aside?" in text(club.bo.panel) and not club.cy.moves
    await club.play("Bo win", how)
    assert club.find("Bo wins from Ann")


async def test_a_bite_is_paid_before_anyone_moves(club):
    club.deal("singaporean", S="12a")
    await club.start(rules="singaporean")
    assert "Bo, 12 points" in alts(club.board)[0]


async def test_four_who_are_seated_cannot_change_to_three(club):
    await club.ann.slash("table open")
    for guest in club.guests[1:4]:
        await guest.slash("table join")
    menu = await club.ann.click(club.find("House rules"), "House rules")
    assert "seat only 3" in text(await club.ann.choose(await club.ann.choose(menu, "players"), "3"))


async def test_three_names_are_recorded_apart_from_games_of_four(club):
    seats = dict(zip(("east", "south", "west"), (f"<@{guest.id}>" for guest in club.guests), strict=False))
    finals = {
        wind: f"{name} {points}" for (wind, name), points in zip(seats.items(), (48, -16, -32), strict=True)
    }
    await club.bo.click(await club.ann.slash("record scores", rules="hong-kong", **finals), "Confirm")
    assert "1. Ann +48" in alts(await club.ann.slash("leaderboard", rules="hong-kong", players=3))[0]
    assert not alts(await club.ann.slash("leaderboard", rules="hong-kong", players=4))


@pytest.mark.parametrize("rules", ["hong-kong", "riichi"])
async def test_a_game_started_as_three_is_replayed_and_is_on_the_leaderboard_for_three(club, rules):
    club.seated = club.guests[:3]
    await club.ann.slash("table open", rules=rules, length="hand")
    for guest in club.seated[1:]:
        await guest.slash("table join")
    await club.ann.click(club.find("Start as three"), "Start as three")
    await club.play_out()
    game = await club.ann.choose(await club.ann.slash("history"), "Game 1")
    assert "Your tiles" in alts(await club.ann.choose(game, "Hand 1"))[1]
    assert (
        "Ann" in alts(await club.ann.click(await club.ann.slash("leaderboard", rules=rules), "3 players"))[0]
    )
