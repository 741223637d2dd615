"""Ways to farm the leaderboard, dodge a loss or stall a table, each of which must fail."""

from cogs.table import table as tables
from tests.cogs.test_accidents import stored_moves
from tests.cogs.test_ledger import assert_totals_equal_the_ledger, at, leaders, play_one_hand, record
from tests.support.club import BANK, buttons, text
from tests.support.deals import QUIET, SELF_DRAW

ADOPT = "Moderator: adopt these rules"
# The dealer self-draws at once.
DEALER_WINS = {"rules": "riichi", "E": "123456789m123p5s", "draws": "5s"}


async def test_weak_computers_make_a_table_unranked_and_the_lobby_says_so(club):
    lobby = await club.ann.slash("table open", length="hand")
    assert "\nRanked\n" in text(lobby)
    await club.ann.choose(lobby, "Computers: Easy")
    assert "**Unranked**: a ranked table has strong computers" in text(lobby)
    await club.ann.slash("table start")
    await club.ann.slash("table leave")
    assert club.sql("SELECT ranked FROM games") == [(0,)] and await leaders(club) == ""


async def test_a_stand_in_is_no_stronger_than_any_computer(club, monkeypatch):
    played = set()
    for level, player in list(tables.PLAYERS.items()):

        def noted(rules, decision, chance, level=level, player=player):
            played.add((decision.view.viewer, level))
            return player(rules, decision, chance)

        monkeypatch.setitem(tables.PLAYERS, level, noted)
    club.deal(**QUIET)
    await club.start(1)
    await club.ann.slash("table leave")
    assert played == {(0, "easy"), (1, "strong"), (2, "strong"), (3, "strong")}


async def test_with_no_rules_of_its_own_a_server_ranks_the_defaults_and_presets_alone(club):
    for rules, house, is_ranked in [
        ("riichi", "preset=wrc", True),
        ("riichi", "preset=wrc start-points=20000", False),
        ("hong-kong", "limit=10", True),
        ("hong-kong", "limit=13", False),
    ]:
        assert (
            "\nRanked\n" in text(await club.ann.slash("table open", rules=rules, house=house))
        ) == is_ranked
        await club.ann.slash("table leave")


async def test_a_moderator_adopts_a_lobbys_rules_with_one_tap(club):
    lobby, moderator = await club.ann.slash("table open", house="limit=13"), club.moderator()
    assert "permission" in text(await club.ann.click(lobby, ADOPT))
    assert "now the server's own" in text(await moderator.click(lobby, ADOPT))
    assert "\nRanked\n" in text(lobby) and ADOPT not in str(buttons(lobby.response))
    await club.ann.slash("table leave")
    assert "limit=13\nRanked" in text(await club.bo.slash("table open"))


async def test_rules_that_change_under_a_moderators_finger_are_not_adopted(club):
    lobby, moderator = await club.ann.slash("table open", house="limit=13"), club.moderator()
    editor = await club.ann.choose(await club.ann.click(lobby, "House rules"), "min-faan")
    _, tap = await club.together(lambda: club.ann.choose(editor, "0"), lambda: moderator.click(lobby, ADOPT))
    assert "have just changed" in text(tap) and "**Unranked**" in text(lobby)


async def test_only_hands_of_four_people_count_whoever_began(club):
    moderator = club.moderator()
    await moderator.choose(await moderator.slash("settings"), "Leaderboard: only")
    for _ in range(3):
        club.deal(**SELF_DRAW)
    await club.start()
    await club.play("Ann discard 7z, Bo win")
    await club.di.slash("table leave")
    await club.wait(45)
    await club.ed.slash("table join")
    await club.play("Bo discard 7z, Cy win")
    assert await leaders(club) == "1. Bo +48; 2. Ann −16; 2. Cy −16; 2. Di −16"
    await club.wait(45)
    await club.play("Cy discard 7z, Ed win")
    assert (await leaders(club)).startswith("1. Ed +48; 2. Bo +32")
    assert_totals_equal_the_ledger(club)


async def test_guests_neither_have_a_rating_nor_give_one(club):
    await record(club, club.ann, club.moderator(), at(club.ann, 30), "A -10", "B -10", "C -10")
    assert await leaders(club, by="rating") == ""
    await record(club, club.ann, club.bo, at(club.ann, -20), at(club.bo, -10), "B 10", "C 20")
    assert [row.split()[1] for row in (await leaders(club, by="rating")).split("; ")] == ["Bo", "Ann"]


async def test_a_leading_host_or_moderator_cannot_end_a_match_alone(club):
    club.guests[0] = club.ann = club.moderator()
    club.deal(**DEALER_WINS)
    await club.start(rules="riichi", length="match")
    await club.ann.tap("win")
    assert "vote is counted" in text(await club.ann.slash("table end"))
    assert "Voting to end: Mod" in text(club.find("Ready"))
    await club.bo.slash("table end")
    assert club.env.bot.host.tables
    await club.cy.slash("table end")
    assert club.find("The table has ended") and club.points["Mod"] == 48000 + 35000


async def test_stopping_while_ahead_of_computers_wins_no_places_and_behind_them_dodges_none(club):
    club.deal(**DEALER_WINS)
    await club.start(1, rules="riichi", length="match")
    await club.ann.tap("win")
    await club.ann.slash("table end")
    assert club.points == {"Ann": 48000} and club.find("left out of its placing bonus")
    club.deal("riichi", E="147m147p147s1234z", S="123456789m123p5s", draws="7z5s")
    await club.bo.slash("table open", rules="riichi", length="match")
    await club.bo.slash("table start")
    await club.bo.tap("discard 7z")
    await club.bo.slash("table leave")
    assert club.points["Bo"] == -16000 - 25000


async def test_a_loser_who_ends_a_match_with_a_computer_in_it_still_pays_the_people(club):
    club.deal("riichi", E="147m147p147s1234z", S="258m258p258s1234z", W="234567m234p6788s", draws="7z5s")
    await club.start(3, rules="riichi", length="match")
    await club.play("Ann discard 7z, Bo discard 5s, Cy win")
    won = club.points["Cy"]
    for guest in (club.ann, club.bo):
        await guest.slash("table end")
    assert club.points == {"Ann": 3125, "Bo": -won - 25000, "Cy": won + 21875}


async def test_running_out_an_hour_while_ahead_of_computers_wins_no_places(club):
    club.deal(**DEALER_WINS)
    await club.start(1, rules="riichi", length="hour", pace="relaxed")
    await club.wait(3601)
    await club.ann.tap("win")
    assert club.find("Final scores") and club.points == {"Ann": 48000}


async def test_pausing_and_resuming_keeps_no_table_open(club):
    await club.start(1, pace="relaxed")
    for command in ("pause", "resume", "pause"):
        await club.ann.slash(f"table {command}")
        await club.wait(8 * 3600)
    assert club.find("Nobody was playing") and list(club.points) == ["Ann"]


async def test_points_from_guests_take_a_moderator(club):
    scores = (at(club.ann, 900), at(club.bo, 900), "Wu -900", "Li -900")
    assert "a moderator confirms" in text(await record(club, club.ann, club.bo, *scores)) and not club.points
    await club.moderator().click(club.find("Guests lose points"), "Confirm")
    assert club.points == {"Ann": 900, "Bo": 900}


async def test_neither_a_loser_nor_the_disputed_can_throw_scores_away(club):
    pad = await club.ann.slash(
        "record scores", east=at(club.ann, 5), south=at(club.bo, -5), west="W 0", north="N 0"
    )
    assert "Only a moderator" in text(await club.bo.click(pad.response, "Throw away"))
    await club.bo.click(pad.response, "Dispute")
    assert "Only a moderator" in text(await club.ann.click(pad.response, "Throw away"))
    await club.moderator().click(pad.response, "Throw away")
    assert "Ann **5**" in text(club.find("Mod threw this game away"))


async def test_a_vote_shows_on_the_board_and_lapses(club):
    club.deal(**QUIET)
    await club.start(2, pace="relaxed", ranked=False)
    await club.bo.slash("table end")
    assert "Voting to end: Bo" in text(club.board) and "Voting to end: Bo" in text(club.ann.panel)
    await club.wait(121)
    assert "Voting" not in text(club.board)
    assert "vote is counted" in text(await club.ann.slash("table end")) and club.ann.moves


async def test_friends_cannot_void_a_ranked_hand_against_computers_or_pack_a_vote(club):
    club.deal(**SELF_DRAW)
    await club.start(2)
    await club.cy.slash("table join")
    await club.ann.slash("table end")
    assert "once you have been dealt in" in text(await club.cy.slash("table end"))
    assert "after this hand" in text(await club.bo.slash("table end"))
    await club.play("Ann discard 7z, Bo win")
    assert club.points == {"Ann": -16, "Bo": 48}


async def test_a_moderator_who_has_left_the_match_cannot_void_it(club):
    club.guests[3] = moderator = club.moderator()
    club.deal(**SELF_DRAW)
    await club.start()
    await club.play("Ann discard 7z, Bo win")
    await moderator.slash("table leave")
    await club.wait(45)
    assert "has not played" in text(await moderator.slash("table end", void=True))


async def test_a_clock_keeps_its_remaining_time_through_a_pause(club):
    club.deal(**QUIET)
    await club.start()
    await club.wait(40 + BANK)
    await club.ann.slash("table pause")
    await club.wait(100)
    await club.ann.slash("table resume")
    await club.wait(4)
    assert stored_moves(club) == 0
    await club.wait(2)
    assert stored_moves(club) == 1


async def test_one_persons_pauses_are_short_and_few(club):
    club.deal(**QUIET)
    await club.start()
    for _ in range(2):
        assert "Paused" in text(await club.ann.slash("table pause"))
        assert "vote is counted" in text(await club.di.slash("table resume"))
        await club.wait(300)
        assert "Play goes on" in text(await club.cy.slash("table resume"))
    assert "vote is counted" in text(await club.ann.slash("table pause")) and club.ann.moves
    await club.bo.slash("table pause")
    assert "Paused" in text(await club.cy.slash("table pause"))


async def test_someone_removed_from_the_server_gets_no_rematch_from_their_dm(club):
    await play_one_hand(club)
    club.guild.remove_member(club.bo.member)
    assert "can no longer see" in text(await club.bo.click(club.bo.panel, "Rematch"))
    assert not club.env.bot.host.tables


async def test_someone_removed_from_the_server_loses_their_seat_between_hands(club):
    club.deal(**SELF_DRAW)
    await club.start(pace="relaxed")
    club.guild.remove_member(club.di.member)
    await club.wait(601)
    await club.play("Ann discard 7z, Bo win")
    assert club.points["Di"] == -16 and not club.env.bot.host.of_user(club.di.id)
    assert club.env.bot.host.of_user(club.cy.id)
