"""Taps and commands that come together, twice, or late; and the clocks."""

import pytest

from tests.support.club import BANK, buttons, parts, read_aloud, text
from tests.support.deals import QUIET, SELF_DRAW, THREE_CLAIMS


def stored_moves(club):
    [(moves,)] = club.sql(
        "SELECT json_array_length(record, '$.moves') FROM hands ORDER BY number DESC LIMIT 1"
    )
    return moves


async def test_claims_at_once_resolve_by_the_rules_not_by_who_was_first(club):
    club.deal(**THREE_CLAIMS)
    await club.start()
    await club.play("Ann discard 3m")
    taps = await club.together(
        lambda: club.bo.tap("chi 45m"), lambda: club.cy.tap("pon 33m"), lambda: club.di.tap("win")
    )
    assert all(tap.acknowledged for tap in taps)
    assert club.find("Di wins from Ann")


async def test_a_pon_beats_a_chi_that_came_with_it(club):
    club.deal(**THREE_CLAIMS)
    await club.start()
    await club.play("Ann discard 3m, Di pass")
    await club.together(lambda: club.bo.tap("chi 45m"), lambda: club.cy.tap("pon 33m"))
    assert "Cy: Pon" in text(club.board) and "Bo called" not in text(club.board)


async def test_a_double_tap_moves_once_even_when_the_same_move_is_legal_again(club):
    club.deal(**{**QUIET, "E": "11m47m147p147s123z"})
    await club.start(1)
    taps = await club.together(*[lambda: club.ann.tap("discard 1m")] * 2)
    assert all(tap.acknowledged for tap in taps)
    assert "discard 1m" in club.ann.moves
    assert club.sql("SELECT count(*) FROM hands, json_each(record, '$.moves') WHERE value LIKE 'E %'") == [
        (1,)
    ]


# West may pon East's 7z. If it does not, South's draw is West's winning tile.
PON_THEN_WIN = {**QUIET, "E": "147m147p147s1237z", "W": "23456789m66677z", "draws": "5z1m"}


async def test_a_pass_typed_for_a_claim_that_has_lapsed_forfeits_no_win(club):
    club.deal(**PON_THEN_WIN)
    await club.start()
    await club.play("Ann discard 7z")
    await club.wait(20)
    await club.play("Bo discard 1m")
    await club.wait(1)
    assert "nothing was done" in text(await club.cy.slash("pass"))
    await club.cy.slash("hu")
    assert club.find("Cy wins from Bo")


async def test_a_pass_sent_before_the_prompt_arrived_forfeits_no_win(club):
    club.deal(**PON_THEN_WIN)
    await club.start()
    await club.play("Ann discard 7z, Cy pass")
    await club.together(lambda: club.bo.tap("discard 1m"), lambda: club.cy.slash("pass"))
    assert "win" in club.cy.moves


async def test_no_other_button_ever_takes_the_place_of_win(club):
    def above_the_hand():
        shown = parts(club.cy.panel)
        hand = max(place for place, part in enumerate(shown) if "items" in part)
        return [part["label"] for part in shown[:hand] if "label" in part]

    club.deal(**PON_THEN_WIN)
    await club.start()
    await club.play("Ann discard 7z")
    assert "pass" in club.cy.moves and above_the_hand() == []
    await club.play("Cy pass, Bo discard 1m")
    assert above_the_hand() == ["Win on this tile"]
    await club.play("Cy pass")
    assert club.cy.moves and above_the_hand() == []


async def test_time_running_out_discards_the_drawn_tile_or_takes_a_win(club):
    club.deal(**SELF_DRAW)
    await club.start()
    await club.wait(44 + BANK)
    assert stored_moves(club) == 0
    await club.wait(1)
    assert "Ann discarded Red Dragon" in read_aloud(club.board)
    await club.wait(45 + BANK)
    assert club.find("Bo wins by self-draw")


async def test_a_quick_table_gives_longer_for_the_first_turn_only(club):
    club.deal(**QUIET)
    await club.start(pace="quick")
    await club.wait(29)
    await club.play("Ann discard 5z, Bo discard 6z, Cy discard 7z, Di discard 5z")
    await club.wait(14 + 20)
    assert stored_moves(club) == 4
    await club.wait(1)
    assert stored_moves(club) == 5


async def test_a_relaxed_turn_has_no_clock(club):
    club.deal(**QUIET)
    await club.start(pace="relaxed")
    await club.wait(20 * 3600)
    assert stored_moves(club) == 0


async def test_after_two_timeouts_a_computer_plays_until_its_owner_taps(club):
    club.deal(**QUIET)
    await club.start()
    await club.wait(45 + BANK)
    await club.play("Bo discard 6z, Cy discard 7z, Di discard 5z")
    await club.wait(45)
    assert [button["label"] for button in buttons(club.ann.panel)] == ["I'm back"]
    club.seated.remove(club.ann)
    await club.play_out(until=lambda: stored_moves(club) > 12)
    await club.ann.click(club.ann.panel, "I'm back")
    await club.play_out()
    assert club.ann.moves


async def test_no_clock_runs_while_the_gateway_is_down(club):
    club.deal(**QUIET)
    await club.start()
    club.env.bot.dispatch("shard_disconnect", 0)
    await club.env.settle()
    await club.wait(300)
    club.env.backend.emit("RESUMED", {"__shard_id__": 0})
    await club.env.settle()
    await club.wait(44 + BANK)
    assert stored_moves(club) == 0
    await club.wait(2)
    assert stored_moves(club) == 1


async def test_no_clock_runs_until_every_shard_is_back(club):
    club.deal(**QUIET)
    await club.start()
    club.env.bot.shard_count = 2
    club.env.bot.dispatch("shard_disconnect", 0)
    for shard, timeouts in [(1, 0), (0, 1)]:
        club.env.backend.emit("RESUMED", {"__shard_id__": shard})
        await club.env.settle()
        await club.wait(50 + BANK)
        assert stored_moves(club) == timeouts


async def test_a_clock_starts_only_once_its_prompt_is_delivered(club):
    club.deal(**QUIET)
    await club.start()
    for message in (club.bo.panel, club.board):
        club.env.inject_error(
            "PATCH", f"/channels/{message.channel.id}/messages/{message.id}", status=503, times=12
        )
    await club.play("Ann discard 5z")
    await club.wait(75 + BANK)
    assert club.bo.moves and stored_moves(club) == 1


@pytest.mark.parametrize(("status", "code"), [(503, 0), (400, 40003)])
async def test_a_player_whose_dm_keeps_failing_is_summoned_and_does_not_stall_the_table(club, status, code):
    club.deal(**QUIET)
    to_ann = f"/channels/{club.ann.user.dm_channel.id}/messages"
    club.env.inject_error("POST", to_ann, status=status, code=code, times=None)
    await club.start()
    await club.wait(60 + BANK)
    assert club.find("I cannot DM you") and stored_moves(club) == 1


async def test_a_command_during_a_retry_is_acknowledged_at_once(club):
    club.deal(**QUIET)
    await club.start()
    panel = club.bo.panel
    club.env.inject_error("PATCH", f"/channels/{panel.channel.id}/messages/{panel.id}", status=503)
    await club.play("Ann discard 5z")
    assert (await club.bo.user.slash("hand")).acknowledged
    await club.wait(6)
    assert club.bo.moves


async def test_nobody_runs_out_of_time_in_an_outage_that_the_gateway_has_not_noticed(club):
    club.deal(**QUIET)
    await club.start()
    club.env.inject_error("GET", "/oauth2/applications/@me", status=503)
    await club.wait(60 + BANK)
    assert stored_moves(club) == 0
    await club.wait(45 + BANK)
    assert stored_moves(club) == 1
