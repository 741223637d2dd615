"""A player's figures, and how the history names computers."""

from tests.cogs.test_ledger import at, correct, play_one_hand, record
from tests.cogs.test_record import open_pad, win
from tests.support.club import text
from tests.support.deals import EVERY_CALL, EVERY_CALL_MOVES, SELF_DRAW


async def test_stats_has_each_places_share_the_call_rate_and_the_average_win_and_deal_in(club):
    club.deal(**EVERY_CALL)
    await club.start(length="hand")
    await club.play(EVERY_CALL_MOVES)
    await play_one_hand(club)
    await record(club, club.ann, club.bo, at(club.ann, 9), at(club.bo, -6), at(club.cy, -2), at(club.di, -1))
    figures = text(await club.bo.slash("stats"))
    assert "1st **67%** · 2nd **0%** · 3rd **0%** · 4th **33%**" in figures
    assert "Called in **50%** of hands\n" in figures and "Average win: **+72**" in figures
    assert "riichi" not in figures and "deal-in" not in figures
    assert "Average deal-in: **−96**" in text(await club.di.slash("stats"))

    club.sql("UPDATE ledger SET called = NULL WHERE result_id = 2")  # as the first release booked them
    await correct(club.moderator(), 1, "Hand 1", "miscounted", 0, 64, 0, -64)
    assert "Called in **100%** of hands (of the 1 where it is known)" in text(await club.bo.slash("stats"))


async def test_a_scorepad_knows_of_riichi_and_not_of_calls(club):
    pad = await open_pad(club, "riichi")
    await club.ann.choose(pad, "Bo put down")
    await win(club.ann, pad, "Bo won", "Cy discarded", "mangan")
    await win(club.ann, pad, "Ann won", "Cy discarded", "mangan")
    await club.moderator().click(await club.ann.click(pad, "Finish"), "Confirm")
    figures = text(await club.bo.slash("stats", rules="riichi"))
    assert "Declared riichi in **50%** of hands" in figures and "Called" not in figures


async def test_history_names_each_computer_as_its_table_did(club):
    club.deal(**SELF_DRAW)
    await club.start(1, length="hand")
    await club.play("Ann discard 7z")
    listed = await club.ann.slash("history")
    assert "Computer A +48, Ann −16, Computer B −16, Computer C −16" in text(listed)
    assert "Ann −16, Computer A +48, Computer B −16" in text(await club.ann.choose(listed, "Game 1"))
