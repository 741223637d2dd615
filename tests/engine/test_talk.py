"""Hands among talk: what is harmless is skipped, and what is not is never read as a confident wrong score."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cogs.locales.house_talk import with_house_spelt
from engine.rules import rule_set, score
from engine.text import Refusal
from engine.written.verdict import Question, unconfirmed

CASES = Path(__file__).parents[1] / "cases"
RIICHI = rule_set("riichi")
HAND = "234m 567m 345p 67s 88p"


def cases(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def answer(rules, text, has_house=False):
    verdict = score(rule_set(rules), with_house_spelt(text, rule_set(rules)) if has_house else text)
    worth = [getattr(verdict.outcome, name, None) for name in ("value", "payments")]
    return sorted(verdict.win.tiles + verdict.win.flowers), worth


@pytest.mark.parametrize("path", sorted(CASES.glob("talk/*.jsonl")), ids=lambda path: path.stem)
def test_a_message_is_read_as_it_is_meant_or_refused(path):
    for case in cases(path):
        try:
            read = answer(case["rules"], case["hand"], has_house=path.stem == "local-words")
        except Refusal:
            assert case.get("may_refuse") or case.get("must_refuse"), case["hand"]
        else:
            assert "means" in case and read == answer(case["rules"], case["means"]), case["hand"]


HANDS = [
    (case["rules"], case["hand"])
    for name in ("riichi", "mcr", "hong-kong", "sichuan", "fuzhou", "chat", "pasted")
    for case in cases(CASES / f"{name}.jsonl")[:60]
    if case.get("expect", {}).get("win")
    and case["expect"].get("tiles") != ""
    and "nagashi" not in case["hand"]
]
HARMLESS = [
    *("how much is this worth?", "lol", "thanks in advance!", "my first big win", "played until 9 pm"),
    *("sorry, I'm new to this", "we were at Priya's place", "the cat knocked my coffee over", "is it 8000?"),
    *("請問幾多番？", "唔該晒", "今日好開心", "帮我算一下", "昨天在南京打的", "笑死我了", "我中文不好"),
    *("これ何点ですか？", "初心者です", "よろしくお願いします", "ｗｗｗ", "今日の2半荘目"),
    *("😭", "🎉🎉", ":)", "<@123456789012345678>", "<:pog:123456789012345678>", "https://example.com/a?b=1m"),
]
talk = st.lists(
    st.tuples(st.sampled_from(HARMLESS), st.sampled_from([", ", ". ", "\n", "！", "。"])), max_size=3
)


@settings(max_examples=400)
@given(st.sampled_from(HANDS), talk, talk)
def test_harmless_talk_around_a_hand_never_changes_its_score(hand, before, after):
    rules, text = hand
    said = "".join(
        [*(words + mark for words, mark in before), text, " ", *(mark + words for words, mark in after)]
    )
    assert answer(rules, said) == answer(rules, text)


@pytest.mark.parametrize(
    ("said", "dora"),
    [
        ("dora 2", 2),
        ("ドラ8p", 2),
        ("dora=8p", 0),
        ("dora indicator 7p", 2),
        ("7p dora indicator", 2),
        ("no dora", 0),
        ("indicator 7p so the dora is 8p", 2),
    ],
)
def test_a_bare_dora_is_the_tile_itself_and_a_number_is_a_count(said, dora):
    assert score(RIICHI, f"{HAND} +8s, {said}").outcome.value == 2 + dora


@pytest.mark.parametrize(
    ("said", "values"),
    [
        ("almost ippatsu, riichi", [3, 4]),
        ("riichi, indicator 1z, ura 7p", [3, 5]),
        ("with tsubame gaeshi", [2]),
    ],
)
def test_a_doubt_offers_each_answer_that_it_allows(said, values):
    with pytest.raises(Question) as asked:
        score(RIICHI, f"{HAND} +8s, {said}")
    assert sorted(choice.verdict.outcome.value for choice in asked.value.choices) == values


def test_a_doubt_that_makes_no_difference_is_not_asked_about():
    assert score(RIICHI, f"{HAND} ron 8s, almost ippatsu").written.skipped == ["almost ippatsu"]


def test_a_named_pattern_is_only_a_claim_unless_it_tells_of_more_than_tiles():
    verdict = score(RIICHI, f"{HAND} +8s tanyao sanshoku")
    assert verdict.outcome.value == 2 and [pattern.key for pattern in unconfirmed(verdict)] == ["三色同順"]
    with pytest.raises(Question, match="human hand"):
        score(rule_set(), "123456789m11z23m +4m human hand")
