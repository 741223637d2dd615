"""House rules in the reader's own words, in menus and when typed."""

import re

import pytest

from cogs.locales import LANGUAGES
from cogs.locales.house_words import read_house
from cogs.views import house
from cogs.views.localizer import Localizer
from cogs.views.screen import MOST_ENTRIES, Menu
from engine.notation import read_settings
from engine.rules import RULE_SETS, rule_set
from engine.text import Refusal, Text
from tests.support.club import text

OTHER_LANGUAGES = list(LANGUAGES)[1:]


def read(rules_id, typed):
    return read_house(typed, rule_set(rules_id))


@pytest.mark.parametrize(
    ("rules_id", "typed", "meant"),
    [
        ("hong-kong", "三番起糊 十番頂 半辣上 全銃", "min-faan=3 limit=10 scale=half-spicy payment=full"),
        ("hong-kong", "1番起胡，13番封顶，辣辣上、半冲", "min-faan=1 limit=13 scale=full-spicy payment=half"),
        ("hong-kong", "零番起糊八番爆棚冇花", "min-faan=0 limit=8 flowers=off"),
        ("hong-kong", "起糊：５　七對子四番 一炮多響", "min-faan=5 seven-pairs=4 multiple-winners=on"),
        (
            "hong-kong",
            "flowers=off 不要一炮多响 payment=半銃",
            "flowers=off multiple-winners=off payment=half",
        ),
        (
            "riichi",
            "喰いタンなし 赤なし 頭ハネ ウマ10-5",
            "open-tanyao=off red-fives=0 multiple-ron=first uma=10-5",
        ),
        (
            "riichi",
            "雀魂 切り上げ満貫あり 持ち点30000点",
            "preset=mahjong-soul kiriage=on start-points=30000",
        ),
        ("sichuan", "换三张 血流成河 四番封顶", "swap-three=on blood-river=on max-fan=4"),
        ("hong-kong", "一炮多響 無花", "multiple-winners=on flowers=off"),
        ("hong-kong", "一炮多響不要花牌", "multiple-winners=on flowers=off"),
        ("hong-kong", "花牌 無七對子 雞糊得", "flowers=on seven-pairs=off min-faan=0"),
        ("riichi", "アリアリ 頭ハネなし", "open-tanyao=on yaku-certainty=off multiple-ron=two"),
        ("riichi", "25,000点持ち3万点返し ウマ10-30", "start-points=25000 return-points=30000 uma=30-10"),
        ("classical", "五百封頂", "limit=500"),
    ],
)
def test_house_rules_are_read_as_people_say_them(rules_id, typed, meant):
    assert read(rules_id, typed) == read_settings(meant)


@pytest.mark.parametrize(
    ("rules_id", "typed", "why"),
    [
        ("riichi", "赤あり ナシナシ", '"ナシナシ" is not'),
        ("hong-kong", "全銃 半銃", "twice"),
        ("hong-kong", "唔係全銃", "唔係全銃"),
    ],
)
def test_what_is_unclear_is_refused_by_name(rules_id, typed, why):
    with pytest.raises(Refusal, match=why):
        read(rules_id, typed)


@pytest.mark.parametrize("rules_id", RULE_SETS)
def test_every_setting_can_be_typed_as_it_is_shown_and_no_menu_has_english(rules_id):
    rules = rule_set(rules_id)
    for lang in map(Localizer, OTHER_LANGUAGES):
        pages = range(len(rules.options()) // MOST_ENTRIES + 1)
        screens = [house.editor(Text("House rules"), rules, page, lambda *_: "", lang, ()) for page in pages]
        for option in rules.options().values():
            screens.append(house.value_picker(rules, option, lambda *_: "", lang))
            for value in list(option.values)[:8]:
                assert read(rules_id, lang.plain(option.setting(value))) == {option.name: value}
        for part in (part for screen in screens for part in screen.parts if not isinstance(part, tuple)):
            said = [e.label + e.description for e in part.entries] if isinstance(part, Menu) else [part]
            assert not re.findall("[a-z]{2,}", " ".join(said))


async def test_a_family_opens_a_table_in_its_own_words_and_is_refused_in_them(club):
    club.speak(Ann="zh-TW")
    assert "封頂" in text(refusal := await club.ann.slash("table open", house="九十番頂"))
    assert not re.findall("[a-z]", text(refusal))
    assert "亂" in text(await club.ann.slash("table open", house="三番起糊 亂講"))
    lobby = await club.ann.slash("table open", house="一番起糊 十番頂 半辣上 半銃")
    assert "起糊=1、出銃付法=半銃" in text(lobby)
