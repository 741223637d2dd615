"""`/score`, its controls, and the other ways to it."""

import re

import pytest

from engine.rules import RULE_SETS, rule_set
from tests.support.club import alts, buttons, parts, read_aloud, text
from tests.support.deals import SELF_DRAW

DRAGONS = "123m78m55z (777z) (666z) +9m"
PLAIN = "234m567p34588s67s +8s"


async def test_an_answer_has_the_picture_the_patterns_the_payments_and_what_was_assumed(club):
    answer = await club.ann.slash("score", hand="123萬78萬白板白板 碰紅中 碰發財 胡9萬")
    for line in ("Small dragons 小三元 · **5**", "East pays **384** to South", "Assumed: won on a discard"):
        assert line in text(answer)
    assert text(answer).splitlines()[:3] == [
        "## 9 faan",
        "**or 10 faan if self-drawn**",
        "**or 8 faan with another flower**",
    ]
    assert "Last tile: 9 of Characters" in alts(answer.response)[0]


async def test_the_headline_gives_each_answer_that_an_unsaid_seat_or_winning_tile_would_change(club):
    answer = text(await club.ann.slash("score", hand="234m567p34588s678s ron", rules="riichi"))
    assert "(collecting 2,900) in seat East" in answer and "1 han 40 fu if" in answer
    said = text(await club.ann.slash("score", hand=f"{DRAGONS} tsumo, west seat, east round, no flowers"))
    assert "Assumed" not in said and "**or" not in said


async def test_the_controls_change_the_answer_and_work_after_a_restart(club):
    answer = await club.ann.slash("score", hand=PLAIN)
    await club.restart()
    assert "## 3 faan" in text(await club.ann.click(answer, "If self-drawn"))
    await club.ann.click(answer, "Change…")
    assert "## 4 faan" in text(await club.ann.choose(answer, "last-tile"))
    assert "## 3 faan" in text(await club.ann.choose(answer, "Spring"))
    assert "Own flower" in text(await club.ann.choose(answer, "Seat: East"))
    await club.ann.member.select(answer.response, [], custom_id=f"score:{club.ann.id}:hong-kong:flowers:1")
    assert "## 4 han" in text(await club.ann.choose(answer, "Rules: Riichi"))
    assert "Riichi 立直" in text(await club.ann.choose(answer, "riichi"))
    form = await club.ann.click(answer, "Type…")
    await club.ann.member.submit_modal(form, {"0": "七索", "1": "", "2": "1", "3": "", "4": ""})
    assert "Dora ドラ · **3**" in text(answer)
    assert "Pinfu" not in text(await club.ann.choose(answer, "Winning tile: 7 of Bamboo"))
    await club.ann.click(answer, "If on a discard")
    assert "West pays" in text(await club.ann.choose(answer, "Discarder: West"))
    assert "round=s" in text(await club.ann.choose(answer, "Round: South"))


async def test_someone_elses_tap_changes_only_their_own_copy(club):
    answer = await club.ann.slash("score", hand=DRAGONS)
    copy = await club.bo.click(answer, "If self-drawn")
    assert copy.ephemeral and "## 10 faan" in text(copy) and "## 9 faan" in text(answer)


async def test_compare_lists_every_rule_set_in_which_the_hand_can_exist(club):
    compared = text(await club.ann.click(await club.ann.slash("score", hand=DRAGONS), "Compare"))
    assert "**Hong Kong**: 9 faan, for 384 points" in compared and "**Riichi**: 7 han, haneman" in compared
    assert "Sichuan" not in compared


async def test_a_hand_that_does_not_win_is_told_why_and_the_way_to_one(club):
    async def said(hand):
        return read_aloud(await club.ann.user.slash("score", hand=hand))

    assert "2 faan; this table needs 3" in await said(PLAIN)
    assert "4 of Bamboo: on a discard, no win (2 faan; this table needs 3); self-drawn, 3 faan" in await said(
        "123m456p789s23s55z"
    )
    assert "Discard East Wind for 1 of Bamboo 4 of Bamboo (8 left)" in await said("123m456p789s23s551z")
    assert "It is helped by" in await said("123m456p789s2s125z")
    assert "\\*" in await said(f"{DRAGONS} *@everyone*")
    assert "longer than 1000" in await said("1m" * 501)


async def test_a_value_or_patterns_alone_give_the_payments(club):
    async def said(hand, rules):
        return text(await club.ann.slash("score", hand=hand, rules=rules))

    assert "North pays **7,700** to East" in await said("3 han 40 fu dealer", "riichi")
    assert "East pays **192** to South" in await said("7番", "hong-kong")
    assert "## 7 faan" in await said("混一色 對對糊 自摸", "hong-kong")
    assert "## 7 faan" in await said("混一色 碰碰和 自摸", "hong-kong")
    assert "## 4 han 30 fu" in await said("riichi, dora 3, 30 fu", "riichi")
    assert "海底捞月" in await said("123m456p789s23s99p ron 4s 海底撈月", "mcr")
    assert "海底撈月" in await said("123m456p789s23s99p +4s 海底捞月", "hong-kong")
    assert "## 5 han" in await said("riichi tsumo pinfu dora 2", "riichi")


async def test_a_message_is_scored_from_its_context_menu(club):
    message = await club.bo.member.send(club.channel, f"`{DRAGONS}`")
    answer = await club.ann.member.context_menu(club.channel, "Score this hand", message)
    assert "## 9 faan" in text(answer)


async def test_a_tables_result_is_scored_under_that_tables_rules(club):
    club.deal(**SELF_DRAW)
    await club.start(house="concealed-hand=on")
    await club.play("Ann discard 7z, Bo win")
    answer = await club.ed.click(club.find("Score it"), "Score it")
    assert answer.ephemeral and "## 4 faan" in text(answer)
    assert "## 4 faan" in text(await club.ed.click(answer, "Change…"))


async def test_a_typed_move_takes_the_same_spellings(club):
    club.deal(**SELF_DRAW)
    await club.start()
    await club.ann.slash("discard", tile="紅中")
    assert "win" in club.bo.moves


async def test_a_named_self_draw_goes_when_the_win_is_changed_to_a_discard(club):
    answer = await club.ann.slash("score", hand="混一色 對對糊 自摸")
    for button, faan in (("If on a discard", 6), ("If self-drawn", 7), ("If on a discard", 6)):
        await club.ann.click(answer, button)
        assert text(answer).startswith(f"## {faan} faan") and text(answer).count("自摸") <= 2


async def test_named_patterns_follow_a_change_of_rules(club):
    answer = await club.ann.slash("score", hand="混一色 對對糊 自摸")
    await club.ann.choose(await club.ann.click(answer, "Change…"), "Rules: Chinese Official")
    assert "碰碰和" in text(answer)


async def test_counted_flowers_do_not_become_particular_ones(club):
    answer = await club.ann.slash("score", hand="123456789m111z55m 3花", rules="mcr")
    changed = await club.ann.choose(await club.ann.click(answer, "Change…"), "Rules: Hong Kong")
    assert "which flowers they are" in text(changed)


@pytest.mark.parametrize(
    ("rules", "hand", "said"),
    [
        ("riichi", "dealer haneman", "**18,000**"),
        ("riichi", "満貫", "**8,000**"),
        ("riichi", "13 han counted-yakuman=off", "**24,000**"),
        ("riichi", "yakuman counted-yakuman=off", "**32,000**"),
        ("riichi", "26 han", "**32,000**"),
        ("hong-kong", "爆棚", "## 10 faan"),
        ("hong-kong", "混一色 冇花", "## 4 faan"),
        ("hong-kong", "123456789p 777z 11z from south", "say which seat"),
        ("mcr", "mangan", "have no mangan"),
    ],
)
async def test_what_people_say_at_the_table(club, rules, hand, said):
    assert said in text(await club.ann.slash("score", hand=hand, rules=rules))


@pytest.mark.parametrize("name", ["tanyao", "タンヤオ", "All Simples"])
async def test_rules_knows_a_pattern_by_any_name_that_score_does(club, name):
    assert "All simples" in text(await club.ann.slash("rules", rules="riichi", pattern=name))


def labels(answer):
    return [button["label"] for button in buttons(answer.response)]


async def test_someones_chat_is_scored_and_what_was_skipped_is_shown(club):
    message = await club.bo.member.send(club.channel, f"guys look 😭\n{DRAGONS} all pungs? how many faan??")
    answer = text(await club.ann.member.context_menu(club.channel, "Score this hand", message))
    assert "## 9 faan" in answer and "Skipped: guys look 😭 … how many faan??" in answer
    assert "Named, but not scored by these tiles: All triplets." in answer


async def test_a_word_in_doubt_is_asked_about_with_a_button_for_each_answer(club):
    asked = await club.ann.slash("score", hand=f"Bob riichi'd but I got {PLAIN}", rules="riichi")
    assert asked.ephemeral and '"riichi" may change the score' in text(asked)
    assert labels(asked) == ["Without it: 2 han 30 fu", "riichi: 3 han 30 fu"]
    await club.restart()
    await club.ann.click(asked, "riichi: 3 han 30 fu")
    assert "## 3 han 30 fu" in text(asked)
    assert "## 4 han" in text(await club.ann.click(asked, "If self-drawn"))


async def test_a_word_of_another_game_offers_that_game(club):
    asked = await club.ann.slash("score", hand=f"{DRAGONS.replace('(', '').replace(')', '')} riichi")
    assert '"riichi" is not part of the Hong Kong rules' in text(asked)
    assert "Without it: 9 faan" in labels(asked)
    assert "Riichi 立直" in text(await club.ann.click(asked, "Score as Riichi"))


async def test_an_incomplete_hand_gets_its_distance_and_every_best_discard(club):
    answer = read_aloud(await club.ann.slash("score", hand="2345m3456p234567s", rules="riichi"))
    assert answer.startswith("## Ready after a discard")
    assert all(
        f"Discard {tile} for" in answer
        for tile in ("2 of Characters", "5 of Characters", "3 of Dots", "6 of Dots")
    )
    far = text(await club.ann.slash("score", hand="159m159p148s12345z", rules="mcr"))
    assert "tiles from ready" in far and len(far) < 4000


async def test_a_value_without_its_fu_or_the_word_table_gives_the_payments(club):
    three = text(await club.ann.slash("score", hand="3 han", rules="riichi"))
    assert "**3 han 30 fu**: 3,900 · 1,000/2,000\n-# dealer: 5,800 · 2,000 each" in three
    assert "**3 han 20 fu**: – · 700/1,300" in three
    table = text(await club.ann.slash("score", hand="table"))
    assert "**7 faan**: 192 · 96 each" in table and "dealer:" not in table
    assert text(await club.ann.click(await club.ann.slash("score", hand="7番"), "Payments")) == table


async def tap_out(guest, picker, taps):
    for label in taps.split():
        await guest.click(picker, label)
    return read_aloud(picker)


async def test_fourteen_tiles_are_picked_in_at_most_twenty_taps(club):
    picker = await club.ann.slash("score")
    taps = "1 2 3 7 8 Dots 4 5 6 Bamboo 7 8 9 Honours White White Characters"
    assert "One tile short" in await tap_out(club.ann, picker, taps)
    assert "## 3 faan" not in await tap_out(club.ann, picker, "1") and "from ready" not in text(picker)
    assert "2 faan" in await tap_out(club.ann, picker, "Undo 9") and len(taps.split()) < 20
    assert "## 3 faan" in text(await club.ann.click(picker, "If self-drawn"))


async def test_the_picker_lays_down_sets_and_offers_only_what_can_be(club):
    picker = await club.ann.slash("score")
    await tap_out(club.ann, picker, "Chi")
    assert "7" in labels(picker) and "8" not in labels(picker)
    await tap_out(club.ann, picker, "1 Honours Pon Red Kan Green")
    assert "Green" not in labels(picker) and "Sets: run from" in alts(picker)[0]
    await club.restart()
    answer = await tap_out(club.ann, picker, "White White Characters 7 8 9")
    assert "## 9 faan" in answer and "(123m) (777z) (6666z) +9m" in answer
    assert not {"Honours", "Flowers", "Chi"} & set(labels(await club.ann.slash("score", rules="sichuan")))
    assert "2" not in labels(await club.ann.slash("score", rules="sanma"))


@pytest.mark.parametrize("locale", ["zh-TW", "ja"])
async def test_no_menu_or_button_names_a_word_in_english(club, locale):
    club.speak(Ann=locale)
    for rules in map(rule_set, RULE_SETS):
        answer = await club.ann.slash("score", hand=rules.example, rules=rules.id)
        await club.ann.click(answer, custom_id=f"score:{club.ann.id}:{rules.id}:expand:0")
        controls = [each for part in parts(answer.response) for each in (part, *part.get("options", ()))]
        shown = " ".join(each.get(key) or "" for each in controls for key in ("label", "description"))
        assert not re.search("[a-z]{3}", shown), rules.id
