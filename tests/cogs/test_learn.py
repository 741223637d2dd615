"""A newcomer, with only the bot to teach them."""

import re

import pytest
from discord import ButtonStyle

from cogs.views.learn import LESSONS, guided_page, lesson_page
from cogs.views.localizer import Localizer
from engine.players.guided import guided_hand
from engine.rules import RULE_SETS, rule_set
from images.pictures import draw
from tests.cogs.test_limits import LANG, check
from tests.support.club import alts, buttons, text


@pytest.mark.parametrize("rules_id", RULE_SETS)
def test_each_lesson_has_one_right_answer_and_each_step_of_the_hand_one_way_on(rules_id):
    rules, hand = rule_set(rules_id), guided_hand(RULE_SETS[rules_id])
    for number, lesson in enumerate(LESSONS):
        taught = lesson(rules, Localizer())
        assert sum(answer.is_right for answer in taught.answers) == 1 and draw(taught.picture.subject)
        check(lesson_page(rules, number, 0, LANG))
    for step in range(len(hand.steps)):
        check(page := guided_page(hand, step, "slip", "Ann", LANG))
        keys = [button for part in page.parts if isinstance(part, tuple) for button in part]
        assert [key.custom_id for key in keys if key.style != ButtonStyle.secondary] == [
            f"learn:5:{rules_id}:{step + 1}"
        ]
    assert "You won" in guided_page(hand, len(hand.steps), "", "Ann", LANG).parts[0]


@pytest.mark.parametrize(
    ("locale", "rules"), [("en-US", "hong-kong"), ("ja", "riichi"), ("zh-CN", "sichuan")]
)
async def test_someone_who_taps_every_wrong_button_first_still_wins_and_goes_on_to_practise(
    club, locale, rules
):
    club.speak(Ann=locale)
    page, tried = await club.ann.slash("learn", rules=rules), set()
    while not (keys := buttons(page.response))[0]["custom_id"].startswith("practise"):
        shown = " ".join([text(page), *alts(page), *(key["label"] for key in keys)])
        assert alts(page) and (
            locale == "en-US" or not re.findall("[a-z]{3,}", re.sub("`.*?`|<.*?>", "", shown))
        )
        untried = [key for key in keys if key["custom_id"] not in tried]
        slips = [key for key in untried if key["style"] == ButtonStyle.secondary.value]
        key = slips[0] if slips and len(tried) % 3 < 2 else min(untried, key=lambda key: key in slips)
        tried.add(key["custom_id"])
        page = await club.ann.click(page, custom_id=key["custom_id"])
    await club.ann.click(page, custom_id=keys[0]["custom_id"])
    table = club.env.bot.host.of_user(club.ann.id).state
    assert table.is_practice and table.setup.rules == rules and table.people[0].hints and club.ann.moves


async def test_help_is_short_follows_the_servers_rules_and_leads_on(club):
    moderator = club.moderator()
    await moderator.choose(await moderator.slash("settings"), "Rules: Riichi")
    page = await club.ann.slash("help")
    assert "yaku" in text(page) and "faan" not in text(page) and len(text(page)) < 450
    glossary = await club.ann.click(page, "Glossary")
    assert "only a self-draw" in text(await club.ann.choose(glossary, "Furiten"))
    assert "1/6" in text(await club.ann.click(await club.ann.slash("help"), "Learn to play"))


@pytest.mark.parametrize(
    ("rules", "word", "said"),
    [
        ("riichi", "furiten", "only a self-draw"),
        ("hong-kong", "faan", "unit that patterns are worth"),
        ("hong-kong", "叫糊", "one tile from winning"),
        ("riichi", "furitten", "did you mean Furiten"),
        ("riichi", "banana", "no pattern or word"),
    ],
)
async def test_a_word_that_is_no_pattern_is_explained(club, rules, word, said):
    assert said in text(await club.ann.slash("rules", rules=rules, pattern=word))


async def test_someone_who_has_a_seat_is_asked_before_giving_it_up_to_practise(club):
    await club.start(people=1)
    asked = await club.ann.click(await club.ann.slash("help"), "Practise")
    assert "counts for you" in text(asked) and not club.env.bot.host.of_user(club.ann.id).state.is_practice
    await club.ann.click(asked, "Leave it and practise")
    assert club.env.bot.host.of_user(club.ann.id).state.is_practice
