"""The project's own records, and MJAI as this program and others write it."""

import gzip
import json
from random import Random

import pytest
from jansou.core.rules import preset
from jansou.game.agents import EfficiencyAgent
from jansou.game.environment import Environment
from jansou.io.from_game import paifu_from_game
from jansou.io.mjai import dump_mjai

from engine import records
from engine.play.actions import DISCARD, Action
from engine.play.deal import Position
from engine.players import PLAYERS
from engine.players.selfplay import play_matches
from engine.records.follow import Mismatch
from engine.records.mjai.writer import hand_lines
from engine.records.own import record_hand, record_match
from engine.rules import RULE_SETS, rule_set
from engine.text import Refusal
from tests.support import lockstep
from tests.support.deals import position_at
from tests.support.random_play import erratic, random_rules
from tests.support.walls import Script


def self_played(rules, hands, player=erratic):
    match = next(play_matches(rules, [player] * 4, hands, Random(4)))
    rounds = rules.match_rounds if rules.ends_match(match[-1].hand, rules.match_rounds) else None
    record = record_match(rules, rounds, list(map(record_hand, match)), rules.next_position(match[-1].hand))
    return len(match), records.files(record)


@pytest.fixture(scope="module")
def riichi_files():
    return self_played(rule_set("riichi"), 50, PLAYERS["normal"])[1]


@pytest.mark.parametrize("rules_id", RULE_SETS)
def test_a_self_played_record_replays_in_each_of_its_formats(rules_id):
    hands, files = self_played(random_rules(rules_id, Random(1)), 5)
    assert {records.replay(data, {}) for data in files.values()} == {hands}


def test_a_file_saved_on_windows_or_zipped_reads_the_same(riichi_files):
    for data in riichi_files.values():
        saved = b"\xef\xbb\xbf\r\n" + data.replace(b"\n", b" \r\n\r\n")
        assert records.replay(gzip.compress(saved), {}) == records.replay(data, {})


@pytest.mark.parametrize(
    ("alter", "place"),
    [
        (lambda r: r["hands"][1]["payments"].append(0), "hand 2: payments"),
        (lambda r: r["hands"][1]["moves"].insert(0, "W win"), "hand 2, move 1"),
        (lambda r: r["hands"][1]["moves"].pop(), "hand 2"),
        (lambda r: r["hands"][1].update(wall="1m"), "hand 2: the wall"),
        (lambda r: r["hands"].pop(1), "hand 2: the starting position"),
        (lambda r: r["hands"].pop(), "not over"),
        (lambda r: r["scores"].append(0), "the end"),
    ],
)
def test_an_altered_record_is_caught_at_its_place(riichi_files, alter, place):
    record = json.loads(riichi_files[".json"])
    alter(record)
    with pytest.raises(Mismatch, match=place):
        records.replay(json.dumps(record, indent=1).encode(), {})


def test_a_cut_off_foreign_or_newer_file_is_refused_as_unreadable(riichi_files):
    own, mjai = riichi_files.values()
    cut = [own[:500], mjai[:500], mjai[: mjai.index(b"\n", 900)], gzip.compress(mjai)[:200]]
    foreign = [
        b"",
        b"\x89PNG",
        b"{}",
        own.replace(b'"version":2', b'"version":3'),
        mjai.replace(b'"names"', b'"house_version":3,"names"'),
        gzip.compress(b" " * 20_000_001),
    ]
    for data in cut + foreign:
        with pytest.raises(Refusal) as refusal:
            records.replay(data, {})
        assert not isinstance(refusal.value, Mismatch)


def replay(lines, **house):
    return records.replay("\n".join(map(json.dumps, lines)).encode(), house)


def changed(lines, sort, **fields):
    return [line | fields if line["type"] == sort else line for line in lines]


def whole(lines, **start):
    return [{"type": "start_game", **start}, *lines, {"type": "end_game"}]


def won(hand="111m456p23789s99p", position=None, house=None):
    """East wins with a double riichi on South's 4s. The usual hand is 3 han and 38 fu, for 7700."""
    script = Script("riichi", house, position, E=hand, draws="7z4s", back="2222z33z")
    return list(hand_lines(script.play("E riichi 7z, S discard 4s, E win").hand))


def drawn():
    """At the end of the wall only East is ready, and has a deposit on the table."""
    script = Script("riichi", E="111m456p23789s99p", draws="7z", seed=1).play("E riichi 7z")
    while not script.pass_all().referee.over:
        [seat] = script.referee.waiting
        script.referee.answer(seat, Action(DISCARD, (script.hand.seats[seat].drawn,)))
        script.referee.run_on()
    return list(hand_lines(script.hand))


def test_any_altered_field_of_mjai_is_caught_at_its_line_and_never_crashes(riichi_files):
    lines = list(map(json.loads, riichi_files[".mjai.jsonl"].splitlines()))

    def places(*keys):
        # The first hand's scores are taken at their word.
        found = [[(n, key) for n, line in enumerate(lines) if key in line and n > 1] for key in keys]
        return [place for some in found for place in Random(5).choices(some, k=4)]

    def replay_with(number, key, value):
        replay([*lines[:number], lines[number] | {key: value}, *lines[number + 1 :]])

    payments, moves = places("deltas", "scores", "han", "points"), places("actor", "target", "consumed")
    for number, key in payments + moves:
        old = lines[number][key]
        if isinstance(old, int):
            new = (old + 1) % 4
        else:
            new = old[1:] if key == "consumed" else [old[0] + 100, *old[1:]]
        with pytest.raises(Mismatch, match=f"line {number + 1}:"):
            replay_with(number, key, new)
    starts = [(1, key) for key in ("tehais", "scores", "bakaze", "kyoku", "oya")]
    for junk in (7, "x", [7], [[7]], [None] * 4, {}):
        for number, key in [min(payments), *starts, (2, "pai")]:
            with pytest.raises(Refusal):
                replay_with(number, key, junk)


@pytest.mark.parametrize("seed", range(3))
def test_a_match_that_jansou_refereed_replays(seed):
    table = Environment(preset("tenhou"), seed=seed)
    table.run([EfficiencyAgent(4 * seed + chair) for chair in range(4)])
    assert records.replay(dump_mjai(paifu_from_game(table)).encode(), {}) == len(table.records)


@pytest.mark.parametrize(("seats", "games", "endings"), [(4, 150, 7), (3, 70, 4)])
def test_what_riichienv_logs_replays_from_anywhere_in_a_match_with_or_without_reasons(seats, games, endings):
    reasons = set()
    for seed in range(games):
        game = lockstep.Game(seed, seats).play()
        if game.counts["robbed concealed kans"]:
            continue  # riichienv leaves that kan out of its log
        log, house = game.env.mjai_log, game.rules.house
        if not game.env.done():  # riichienv has dealt the next hand
            log = log[1 : [line["type"] for line in log].index("end_kyoku") + 1]
        reasons |= {line["reason"] for line in log if "reason" in line}
        unexplained = changed(log, "ryukyoku", reason=None)
        assert replay(log, **house) == replay(unexplained, **house) == game.counts["hands"]
    assert len(reasons) == endings


@pytest.mark.parametrize(
    "fields",
    [
        {"fan": 3, "hora_points": 7700, "fu": 38},
        {"ura_markers": None, "uradora_marker": ["W"]},
        {"ura_markers": None, "uradora_markers": ["W"]},
    ],
)
def test_other_programs_spellings_of_a_win_are_read(fields):
    assert replay(changed(won(), "hora", **fields)) == 1


@pytest.mark.parametrize(
    ("key", "value"),
    [("fan", 4), ("fan", 100), ("hora_points", 4900), ("fu", 30), ("fu", 42), ("fu", "40"), ("deltas", [])],
)
def test_a_false_value_of_a_win_is_caught_in_any_spelling(key, value):
    with pytest.raises(Mismatch, match=f"{key} is"):
        replay(changed(won(), "hora", **{key: value}))


def test_seven_pairs_fu_are_exact_and_a_yakumans_fan_is_anything_from_thirteen():
    with pytest.raises(Mismatch, match="fu is 22"):
        replay(changed(won("1133m5577p11499s"), "hora", fu=22))
    yakuman = won("111m222p555999s4s")
    assert replay(changed(yakuman, "hora", fan=100, fu=0)) == 1
    with pytest.raises(Mismatch, match="fan is 12"):
        replay(changed(yakuman, "hora", fan=12))


def test_who_was_ready_is_compared_and_the_last_deposit_may_stay_on_the_table():
    lines = whole(changed(drawn(), "ryukyoku", tenpais=[True, False, False, False]))
    for east in (27000, 28000):
        assert replay(changed(lines, "end_game", scores=[east, 24000, 24000, 24000])) == 1
    with pytest.raises(Mismatch, match="scores is"):
        replay(changed(lines, "end_game", scores=[29000, 24000, 24000, 24000]))
    with pytest.raises(Mismatch, match="tenpais is"):
        replay(changed(lines, "ryukyoku", tenpais=[True, True, False, False]))


def test_a_leading_dealer_may_go_on_unless_the_house_says_that_they_stop():
    last = Position((3, 0, 1, 2), (20000, 20000, 20000, 40000), 7)
    again = Position((3, 0, 1, 2), (12300, 20000, 20000, 47700), 7, 1)
    lines = whole([*won(position=last), *won(position=again)], length="south")
    assert replay(lines) == 2
    with pytest.raises(Mismatch, match="was over"):
        replay(lines, **{"dealer-stop": "on"})


def test_any_player_may_deal_first():
    assert replay(won(position=Position((2, 3, 0, 1), (25000,) * 4))) == 1


def test_a_preset_means_what_it_did_when_the_log_was_written():
    start = json.loads(
        self_played(rule_set("riichi", {"preset": "wrc"}), 1)[1][".mjai.jsonl"].splitlines()[0]
    )
    below_zero = position_at(scores=(58000, 2000, 30000, 30000))
    again = position_at(scores=(65700, -5700, 30000, 30000), streak=1)
    hands = [line for at in (below_zero, again) for line in won(position=at, house=start["house"])]
    assert replay(whole(hands, **start)) == 2
    with pytest.raises(Mismatch, match="was over"):
        replay(whole(hands, house=start["house"]))


def test_mjai_reads_the_same_as_one_array_or_with_any_line_ends(riichi_files):
    data = riichi_files[".mjai.jsonl"]
    lines = list(map(json.loads, data.splitlines()))
    forms = [json.dumps(lines).encode(), json.dumps(lines, indent=2).encode(), data.replace(b"\n", b"\r")]
    assert {records.replay(form, {}) for form in forms} == {records.replay(data, {})}
    with pytest.raises(Mismatch, match="event 8: fan"):
        records.replay(json.dumps(changed(won(), "hora", fan=4)).encode(), {})
    with pytest.raises(Refusal, match="the record is cut off or is not MJAI"):
        records.replay(forms[0][:-9], {})
