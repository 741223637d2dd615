"""Computer levels, hints, waits, and each person's preferences at the table."""

from engine.players import PLAYERS
from tests.support.club import parts, read_aloud, text
from tests.support.deals import QUIET, THREE_CLAIMS


async def prefer(guest, *comforts):
    page = (await guest.user.slash("preferences")).response
    await guest.user.select(page, comforts, custom_id=f"setting:{guest.id}:comforts")


async def test_the_host_chooses_the_computers_level_in_the_lobby(club, monkeypatch):
    asked = []
    monkeypatch.setitem(
        PLAYERS, "strong", lambda rules, decision, chance: asked.append(1) or decision.fallback
    )
    club.deal(**QUIET)
    lobby = await club.ann.slash("table open")
    await club.bo.slash("table join")
    assert "Only Ann" in text(await club.bo.choose(lobby, "Computers: Easy"))
    await club.ann.choose(lobby, "Computers: Strong")
    await club.ann.slash("table start")
    await club.play("Ann discard 5z, Bo discard 6z")
    assert len(asked) == 2


async def test_hints_are_for_the_seats_that_chose_them_in_the_lobby(club):
    club.deal(**{**QUIET, "draws": "5z5z", "S": "12345678m77z66z9p"})
    lobby = await club.ann.slash("table open")
    await club.bo.slash("table join")
    await club.bo.click(lobby, "Hints")
    assert "**Bo** · with hints" in text(lobby)
    await club.ann.slash("table start")
    assert "no hints" in text(await club.ann.slash("hint")) and "Hint" not in str(parts(club.ann.panel))
    await club.play("Ann discard 1p")
    await club.bo.click(club.bo.panel, "Hint")
    first, second = (line for line in text(club.bo.panel).splitlines() if line[:3] in ("1. ", "2. "))
    assert "**Discard" in first and "**Discard" in second and "1. " not in text(club.board)


async def test_a_practice_table_has_hints_unless_they_are_turned_off(club):
    await club.ann.user.slash("table open")
    assert "1. **" in text(await club.ann.user.slash("hint"))
    await club.bo.user.slash("table open", hints=False)
    assert "no hints" in text(await club.bo.user.slash("hint"))


async def test_a_ready_hand_is_shown_its_waits_and_whether_each_would_win_unless_it_hides_them(club):
    club.deal(**{**QUIET, "W": "123m456p789s23s99p"})
    await club.start()
    await club.play("Ann discard 5z")
    assert "4 of Bamboo (4 left, self-draw only)" in read_aloud(club.cy.panel) and "Waiting on" not in text(
        club.di.panel
    )
    panel = club.cy.panel
    await prefer(club.cy, "hide_waits")
    assert "Waiting on" not in text(next(message for message in club.cy.dms if message.id == panel.id))


async def test_skipping_calls_never_skips_a_win(club):
    for guest in (club.bo, club.cy, club.di):
        await prefer(guest, "skip_calls")
    club.deal(**THREE_CLAIMS)
    await club.start()
    await club.play("Ann discard 3m")
    assert not club.bo.moves and not club.cy.moves and "win" in club.di.moves


async def test_a_confirmed_discard_takes_a_second_tap_somewhere_else(club):
    await prefer(club.ann, "confirm_discards")
    club.deal(**QUIET)
    await club.start()
    for tile in ("1m", "1m", "4m"):
        await club.ann.click(club.ann.panel, custom_id=f"pick:1:1.1:discard {tile}")
    assert not club.bo.moves and "4 of Characters?" in read_aloud(club.ann.panel)
    await club.ann.click(club.ann.panel, "Confirm")
    assert "4 of Characters" in read_aloud(club.board) and club.bo.moves
