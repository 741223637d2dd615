"""Two hands that differ only in what a viewer cannot see must look the same to that viewer."""

from dataclasses import replace
from random import Random

import pytest

from cogs.hosting.screens import ScreenMaker
from cogs.hosting.services import Options
from cogs.table import timing
from cogs.table.prompts import Prompts
from cogs.table.state import Length, Pace, Person, Phase, Setup, TableState
from cogs.table.table import Table
from engine.play.actions import PASS, WIN
from engine.play.referee import Referee
from engine.rules import RULE_SETS
from tests.support.club import open_club, parts, text, without_seal
from tests.support.deals import QUIET
from tests.support.random_play import random_rules


def table_for(rules, deal):
    state = TableState(1, 1, 1, "en-US", Setup(rules.id, rules.house, Length.ROUND, Pace.RELAXED), 0, 0)
    state.phase, state.hand_number, state.position = Phase.PLAY, 1, deal.position
    state.players = [Person(seat, f"P{seat}", "en-US") for seat in rules.seats]
    table = Table(state, Random(0), human_pace=False)
    table.referee = Referee(rules, deal)
    table.prompts, table.screen_maker = Prompts(), ScreenMaker({})
    return table


def seen_by(viewer, table):
    table.prompts.follow(table)
    shown = table.screen_maker.screens(table, table.prompts.current)
    return (
        [without_seal(screen.parts[1:]) for screen in shown.public.values()],
        [s.parts[0] for s in shown.public.values()],
        shown.private[viewer],
    )


def with_other_hidden_tiles(rules, deal, viewer, chance):
    """Swaps some of each other seat's dealt tiles for tiles that are not drawn until late."""
    wall, size = list(deal.wall), rules.hand_size
    plain = [place for place, tile in enumerate(wall) if tile not in rules.flower_kinds]
    # The deal itself may take many replacements from the back.
    dealt = rules.seat_count * size
    end = dealt + 1 + len(Referee(rules, deal).hand.wall.tiles)
    late = [place for place in plain if max(end - 32, dealt + 12) <= place < end - 18]
    theirs = [place for place in plain if place < dealt and place // size != viewer]
    for here, there in zip(chance.sample(theirs, len(late)), late, strict=True):
        wall[here], wall[there] = wall[there], wall[here]
    return replace(deal, wall=tuple(wall))


def answer_alike(twins, chance):
    """Gives both hands the same public moves. False if there are none that both allow."""
    for seat in twins[0].hand.rules.seats:
        asked = [referee for referee in twins if seat in referee.waiting]
        if not asked:
            continue
        shared = [
            move
            for move in asked[0].legal(seat)
            if move != WIN and all(move in r.ask.legal.get(seat, ()) for r in twins)
        ]
        if not shared and not all(PASS in referee.legal(seat) for referee in asked):
            return False
        move = chance.choice(shared or [PASS])
        for referee in asked:
            referee.answer(seat, move)
    return True


@pytest.mark.parametrize("rules_id", RULE_SETS)
def test_hidden_tiles_change_no_screen(rules_id, monkeypatch):
    monkeypatch.setattr("cogs.table.prompts.now", lambda: 0)
    compared = claims_in_only_one = 0
    for seed in range(60):
        # Where hidden tiles force moves, the twins soon part, and it takes more deals to see as much.
        if seed >= 12 and compared > 200 and claims_in_only_one > 5:
            break
        chance = Random(seed)
        rules = random_rules(rules_id, chance)
        viewer = chance.choice(rules.seats)
        deal = rules.shuffle(rules.first_position(), chance)
        tables = [
            table_for(rules, deal),
            table_for(rules, with_other_hidden_tiles(rules, deal, viewer, chance)),
        ]
        twins = [table.referee for table in tables]
        unreached = min(36, len(twins[0].hand.wall.tiles) - 8)  # a short wall has fewer to spare
        while len(twins[0].hand.wall.tiles) > unreached and not any(referee.over for referee in twins):
            assert seen_by(viewer, tables[0]) == seen_by(viewer, tables[1])
            compared += 1
            claims_in_only_one += twins[0].waiting != twins[1].waiting
            if not answer_alike(twins, chance):
                break
            for referee in twins:
                referee.resume()
    assert compared > 200 and claims_in_only_one > 5


async def everything_shown(club, guest):
    shown = []
    for message in [*club.channel.history(viewer=guest.member), *guest.dms]:
        words = [
            {key: part.get(key) for key in ("content", "label", "custom_id", "style")}
            for part in parts(message)
        ]
        pictures = [(file.description, await file.read()) for file in message.attachments]
        shown.append((without_seal(words), pictures))
    return shown


async def test_a_real_claim_and_a_false_pause_send_the_same_messages_and_pictures(tmp_path, monkeypatch):
    monkeypatch.setattr(timing, "FALSE_PAUSE_SHARE", 1)
    monkeypatch.setattr(timing, "USUAL_WAIT", 9.9)
    monkeypatch.setattr(timing, "WAIT_SPREAD", 0)
    runs = []
    for west in (QUIET["W"], "369m369p369s1255z"):
        async with open_club(tmp_path / f"{len(runs)}.db", Options(rests=False)) as club:
            club.deal(**{**QUIET, "W": west})
            await club.start()
            await club.play("Ann discard 5z")
            can_claim = bool(club.cy.moves)
            run = [await everything_shown(club, club.bo), text(await club.bo.slash("discard", tile="2m"))]
            run += [text(await club.bo.slash(command)) for command in ("pass", "pon", "hu")]
            await club.wait(10)
            if can_claim:
                await club.cy.tap("pass")
            runs.append((can_claim, [*run, await everything_shown(club, club.bo)]))
    assert [can_claim for can_claim, _ in runs] == [False, True]
    assert runs[0][1] == runs[1][1]


async def test_a_claim_never_summons_someone_whose_dms_have_closed(club):
    club.deal(**{**QUIET, "W": "369m369p369s1255z"})
    await club.start()
    club.cy.close_dms()
    await club.wait(35)
    await club.play("Ann discard 5z")
    await club.wait(20)
    assert not [message for message in club.public if "I cannot DM you" in text(message)]
    await club.play("Bo discard 6z")
    assert club.find("I cannot DM you")


async def test_a_spectator_gets_no_hand(club):
    await club.start()
    answer = await club.ed.click(club.board, "My hand")
    assert "not at this table" in text(answer) and not answer.response.attachments
