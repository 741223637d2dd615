"""A relaxed table that lasts a day, and finding people to play with."""

from cogs.table.timing import HOUR
from tests.support.club import buttons, text
from tests.support.deals import QUIET

PON_FOR_WEST = {**QUIET, "W": "369m369p369s1255z"}


def newest(guests):
    return [guest.dms[-1].id for guest in guests]


async def test_a_claim_gets_a_private_reminder_and_passes_after_an_hour(club):
    club.deal(**PON_FOR_WEST)
    await club.start(pace="relaxed")
    await club.ann.tap("discard 5z")
    others = [club.ann, club.bo, club.di]
    before, first, public = newest(others), club.cy.panel.id, [m.id for m in club.public]
    await club.wait(21 * 60)
    assert club.cy.panel.id != first and "waiting for you" in text(club.cy.panel) and club.cy.moves
    assert newest(others) == before and [m.id for m in club.public] == public
    await club.wait(40 * 60)
    assert not club.cy.moves and club.bo.moves


async def test_everyone_is_warned_before_an_idle_table_closes_and_a_move_saves_it(club):
    club.deal(**QUIET)
    await club.start(pace="relaxed")
    await club.wait(20 * HOUR)
    before, board = newest(club.seated), club.board.id
    await club.wait(1.1 * HOUR)
    assert not set(before) & set(newest(club.seated)) and club.board.id != board
    assert all("it counts" in text(message) for message in (club.board, club.bo.panel))
    await club.restart()
    await club.ann.tap("discard 5z")
    await club.wait(4 * HOUR)
    assert club.bo.moves and "it counts" not in text(club.board) and not club.points


async def test_a_relaxed_lobby_stays_open_for_a_day(club):
    await club.ann.slash("table open", pace="relaxed")
    await club.wait(23 * HOUR)
    assert club.env.bot.host.tables
    await club.wait(1.1 * HOUR)
    assert club.find("This lobby has closed")


async def test_a_practice_table_has_no_clock_unless_it_is_given_one(club):
    await club.ann.user.slash("table open")
    moves = club.ann.moves
    await club.wait(5 * HOUR)
    assert moves and club.ann.moves == moves and "<t:" not in text(club.ann.panel)
    await club.bo.user.slash("table open", pace="quick")
    assert "<t:" in text(club.bo.panel)


async def test_a_lobby_can_ping_the_servers_role_but_not_again_at_once(club):
    moderator, role = club.moderator(), club.guild.create_role("players", mentionable=True)
    await club.ann.slash("table open", pace="relaxed")
    assert "Call for players" not in [button["label"] for button in buttons(club.find("Start"))]
    page = (await moderator.slash("settings")).response
    await moderator.member.select(page, [role], custom_id=f"setting:{club.guild.id}:role")
    lobby = club.find("Call for players")
    assert "Take a seat" in text(await club.bo.click(lobby, "Call for players"))
    call = await club.ann.click(lobby, "Call for players")
    assert f"<@&{role.id}> Ann wants to play" in text(call) and not call.response.ephemeral
    assert "a short while ago" in text(await club.ann.click(lobby, "Call for players"))
    await club.bo.click(call, "Join (tiles come by DM)")
    assert "**Bo**" in text(club.find("Start"))
    await club.wait(31 * 60)
    assert "Free seats: 2" in text(await club.ann.click(lobby, "Call for players"))


async def test_a_full_table_offers_another_and_then_links_to_it(club):
    await club.start(rules="riichi")
    await club.ed.click(await club.ed.slash("table join"), "Open another table")
    second = club.env.bot.host.of_user(club.ed.id).state
    assert second.setup.rules == "riichi" and second.parent_id == club.channel.id
    assert f"<#{second.channel_id}>" in text(await club.moderator().slash("table join"))


async def test_with_closed_dms_a_turn_and_its_reminder_are_mentions_but_a_claim_never_is(club):
    def mention():
        return club.find(f"<@{club.cy.id}>").id

    club.deal(**PON_FOR_WEST)
    club.cy.close_dms()
    await club.start(pace="relaxed")
    await club.wait(HOUR)
    first = mention()
    await club.ann.tap("discard 5z")
    await club.wait(1.1 * HOUR)
    assert mention() == first
    await club.bo.tap("discard 6z")
    assert (at_turn := mention()) != first
    await club.wait(21 * 60)
    assert mention() != at_turn
