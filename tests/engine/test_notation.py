from contextlib import suppress
from itertools import product

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from engine.notation import Written, read_hand, read_settings, read_tiles
from engine.notation.tokens import clean, tokens
from engine.notation.vocabulary import SPELLINGS, VOCABULARY
from engine.rules import rule_set, score
from engine.text import Refusal
from engine.tiles import BY_CODE, KINDS, Meld, in_order
from engine.written.verdict import score_text

HAND = "123m78m55z (777z) (666z) +9m"


@pytest.mark.parametrize(
    "text",
    [
        "123M 78m,55z ( 777z )(666Z)+ 9m",
        "`１２３ｍ７８ｍ５５ｚ　（７７７ｚ）（６６６ｚ）＋９ｍ`",
        "\ufeff||123m7m8m5z5z [777z] [666z] 9m||\r",
        f"{HAND} SEAT = s, round=East",
    ],
)
def test_a_hand_as_people_type_it_reads_like_the_clean_one(text):
    assert score_text(rule_set(), text).win == score_text(rule_set(), HAND).win


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("11111m456p789s222z", "1m"),
        ("123m456p789s111z88z", "8z"),
        ("123m456p789s11z (124m)", "124m"),
        ("123m456p789s11z (891m)", "891m"),
        ("123m456p789s11m (123z)", "123z"),
        ("123m456p789s11222z 345m", "17"),
        ("123m456p789s111z 22", "22"),
        ("123m", "3 tiles"),
        ("", "give the hand"),
        (f"{HAND} min-faan=many", "min-faan"),
        (f"{HAND} min-faan=9 limit=8", "limit"),
        (f"{HAND} seat=X", "seat=x"),
        (f"{HAND} seat=E seat=W", "twice"),
        (f"{HAND} from=S", "from"),
        (f"{HAND} liable=S", "liable"),
        (f"{HAND} 1f flowers=off", "1f"),
        (f"{HAND} 11f", "1f"),
        (f"{HAND} +1m", "one winning tile"),
        (f"{HAND} 買馬", "買馬"),
        (f"{HAND} ron tsumo", "contradicts"),
        (f"{HAND} 2 flowers", "which flowers"),
        (f"{HAND} value=3", "either"),
        (f"{HAND} (1z", "never closed"),
        ("123m456p789s11z pon 123s", "123s"),
        (f"{HAND} self-draw robbed-kong", "robbed-kong"),
        ("406m78m55z (777z) (666z) +9m", "0m"),
        ("1m " * 400, "1000"),
    ],
)
def test_an_impossible_hand_is_refused_by_naming_the_cause(text, named):
    with pytest.raises(Refusal, match=named):
        score_text(rule_set(), text)


@pytest.mark.parametrize(
    "text", ["min-faan=1 flowers=off", "Min-Faan = 1,flowers=OFF", "min-faan=1; flowers=off;"]
)
def test_house_rules_take_any_separator(text):
    assert read_settings(text) == {"min-faan": "1", "flowers": "off"}


SLIPS = [*"0123456789mpszf()[]+=, ", "flower-win", "self-draw", " seat=", "é", "🀄", "{x}", " 1234567f "]


@settings(max_examples=1000)
@given(st.lists(st.tuples(st.integers(0, len(HAND)), st.integers(0, 2), st.sampled_from(SLIPS)), max_size=3))
def test_mangled_text_is_scored_or_refused_and_never_crashes(slips):
    text = HAND
    for at, length, slip in slips:
        text = text[:at] + slip + text[at + length :]
    try:
        verdict = score_text(rule_set(), text)
    except Refusal as refusal:
        assert slips and str(refusal)
    else:
        assert sorted(score_text(rule_set(), str(verdict.win)).win.tiles) == sorted(verdict.win.tiles)


@pytest.mark.parametrize(
    ("typed", "canonical"),
    [
        ("1 2 3 man, 4-5-6 dots, seven eight nine bamboo", "123m456p789s"),
        ("一萬二萬三萬 伍筒 幺雞 紅中 發財 白板", "123m5p1s765z"),
        ("r5m 5pr 4r56s red 5 dots 赤五索", "0m0p406s0p0s"),
        ("red red red 5m", "777z5m"),
        ("man123 pin456 sou789", "123m456p789s"),
        ("EEE sss CF P", "111222765z"),
        ("<:tile_5m:1> :mj_1z: :man2: :chun: :mahjong:", "5m1z2m77z"),
        ("🀢🀣🀤🀥🀦🀩 🀐🀙", "568714f1s1p"),
        ("chi 1m 2m 3m pon 5p 5p kan east 【9999s】", "5p (123m) (555p) (1111z) [9999s]"),
        ("[1111m,2] [CCC3] (pon 1z) closed kong 2p", "(1111m) (777z) (111z) [2222p]"),
        ("0550m 0555p", "0555p [5555m]"),
        ("tsumo 1m 2m 3m", "123m self-draw"),
        ("12m (tsumo: 3m)", "12m +3m self-draw"),
        ("11z seat west round south", "11z seat=w round=s"),
        ("west seat east east", "11z seat=w"),
        ("1m 南場 北家 東家放炮", "1m round=s seat=n from=e"),
        ("1m ron from the dealer", "1m discard from=e"),
        ("1m 東2局 三本場 供託1", "1m round=e streak=3 sticks=1"),
        ("honba 2 123m dora 3m east, ura: 9p", "123m streak=2 dora-tile=3m1z ura-tile=9p"),
        ("1m 嶺上開花 ダブリー", "1m after-kong self-draw double-riichi"),
        ("1m|EN0011|ae", "1m51f round=e seat=n discard last-tile robbed-kong"),
        ("三十符 十三翻", "fu=30 value=13"),
    ],
)
def test_each_kind_of_spelling(typed, canonical):
    assert str(read_hand(typed)) == canonical


def test_a_winning_tile_named_in_words_may_also_stand_in_the_hand():
    assert (
        score_text(rule_set(), "123789m55z (777z) (666z) win on 9m").win == score_text(rule_set(), HAND).win
    )


kinds = st.sampled_from(KINDS)
melds = st.one_of(
    kinds.map(lambda kind: Meld((kind,) * 3)),
    st.builds(Meld, kinds.map(lambda kind: (kind,) * 4), st.booleans()),
    st.just(Meld(read_tiles("406p"))),
)
WORDS = {"self-draw": [""], "seat": "eswn", "dora": ["3m1z"], "min-faan": "0"}


@settings(max_examples=400)
@given(
    st.lists(st.sampled_from(list(BY_CODE.values())), min_size=1, max_size=17, unique=True),
    st.lists(melds, max_size=3),
    st.none() | kinds,
    st.fixed_dictionaries({}, optional={word: st.sampled_from(values) for word, values in WORDS.items()}),
)
def test_writing_any_hand_and_reading_it_back_gives_the_same_hand(tiles, melds, winning, words):
    written = Written(list(in_order(tiles)), melds, winning, words)
    assert read_hand(str(written)) == written


SCRAPS = [*"0123456789mpszfESWr=|:-é", "123m", "0990m", "|ES1000|", "seat=", "<:x:1>"]
pieces = st.sampled_from(list(VOCABULARY)) | st.sampled_from(SCRAPS)


@settings(max_examples=600)
@example(["123m", "east"], " ")
@given(st.lists(pieces, min_size=1, max_size=6), st.sampled_from(["", " "]))
def test_any_jumble_of_words_is_read_or_refused_and_no_character_is_lost(pieces, space):
    text = space.join(pieces)
    assert set("".join(token.text for token in tokens(text)).lower()) >= set(clean(text).lower()) - {" "}
    with suppress(Refusal):
        score(rule_set("riichi"), f"{text} 123m456p789s11z23m")
    with suppress(Refusal):
        score(rule_set(), text)


def test_no_spelling_has_two_meanings():
    assert [spelling for spelling, meaning in SPELLINGS if VOCABULARY[spelling] != meaning] == []


def test_no_word_swallows_tiles_that_are_written_side_by_side():
    names = [
        *"東南西北白發中",
        "紅中",
        "發財",
        "白板",
        "東風",
        "一萬",
        "二筒",
        "三索",
        "九條",
        "幺雞",
        "春",
        "菊",
    ]
    for some in product(names, repeat=3):
        assert read_tiles("".join(some)) == sum(map(read_tiles, some), ())
