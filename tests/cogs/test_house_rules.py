"""Choosing and keeping house rules, and `/rules`."""

import pytest

from engine.rules import RULE_SETS, rule_set
from engine.written.verdict import score_text
from tests.support.club import parts, text
from tests.support.deals import QUIET

TWO_FAAN = "123m456p789s23s99p"


async def set_rule(guest, editor, name, value):
    return await guest.choose(await guest.choose(editor, f"{name}:"), value)


async def save_own_rules(moderator, **house):
    editor = await moderator.click(await moderator.slash("settings"), "House rules for Hong Kong")
    for name, value in house.items():
        editor = await set_rule(moderator, editor, name.replace("_", "-"), value)
    return editor


async def test_rules_saved_through_the_menus_are_played_and_scored_after_a_restart(club):
    moderator = club.moderator()
    await moderator.choose(await moderator.slash("settings"), "Length: One hand")
    assert "min-faan=2, payment=half" in text(await save_own_rules(moderator, min_faan="2", payment="half"))
    await club.restart()
    club.deal(**{**QUIET, "E": TWO_FAAN, "draws": "7z4s"})
    await club.start()
    assert "House rules: min-faan=2, payment=half" in text(club.public[0])
    await club.play("Ann discard 7z, Bo discard 4s, Ann win")
    assert club.find("Final scores") and club.points == {"Ann": 16, "Bo": -8, "Cy": -4, "Di": -4}
    assert "West pays **4**" in text(await club.ed.slash("score", hand=f"{TWO_FAAN} +4s"))
    assert "Not a win" in text(await club.ed.user.slash("score", hand=f"{TWO_FAAN} +4s"))


async def test_the_host_changes_a_lobbys_rules_until_the_deal(club):
    await club.ann.slash("table open")
    await club.bo.slash("table join")
    editor = await set_rule(club.ann, await club.ann.click(club.find("Start"), "House rules"), "limit", "4")
    assert "House rules: limit=4" in text(club.find("Start"))
    assert "above the limit" in text(await set_rule(club.ann, editor, "min-faan", "5"))
    theirs = await club.bo.click(club.find("Start"), "House rules")
    assert "Only Ann" in text(await set_rule(club.bo, theirs, "flowers", "off"))
    await club.ann.slash("table start")
    assert "keeps the rules" in text(await club.ann.choose(editor, "1"))


async def test_a_running_match_keeps_its_rules_when_the_servers_change(club):
    club.deal(**{**QUIET, "E": TWO_FAAN, "draws": "7z4s"})
    await club.start()
    await save_own_rules(club.moderator(), min_faan="0")
    await club.restart()
    await club.play("Ann discard 7z, Bo discard 4s")
    assert not club.ann.moves


async def test_a_named_set_is_copied_opened_by_name_and_deleted(club):
    moderator = club.moderator()
    form = await moderator.click(await save_own_rules(moderator, limit="8"), "Copy as…")
    copy = await set_rule(
        moderator, await moderator.member.submit_modal(form, {"0": "**Friday**"}), "flowers", "off"
    )
    offered = await club.ann.member.autocomplete(club.channel, "table open", "house", "fri")
    assert "limit=8, flowers=off" in text(await club.ann.slash("table open", house=offered[0]["value"]))
    assert "\\*\\*Friday" in text(copy)
    page = await moderator.click(await moderator.click(copy, "Delete…"), "Delete")
    assert "Friday" not in str(parts(page.response))


async def test_the_house_option_completes_names_and_then_values(club):
    async def offered(typed, **filled):
        return await club.ann.member.autocomplete(club.channel, "table open", "house", typed, **filled)

    assert (await offered("limit=8 pay"))[0]["value"] == "limit=8 payment=half"
    assert [c["value"] for c in await offered("limit=1")] == [f"limit={n}" for n in range(10, 14)]
    [first, *_] = await offered("", rules="mcr")
    assert "min-fan=0" in text(await club.ann.slash("table open", rules="mcr", house=first["name"]))


async def test_a_persons_own_rules_hold_in_dms_only(club):
    page = await club.ann.choose(await club.ann.user.slash("preferences"), "Rules: Chinese Official")
    await set_rule(club.ann, await club.ann.click(page, "House rules for Chinese Official"), "min-fan", "0")
    assert "fan" in text(await club.ann.user.slash("score", hand=f"{TWO_FAAN} +4s")).splitlines()[0]
    assert "Not a win" in text(await club.ann.slash("score", hand=f"{TWO_FAAN} +4s"))


async def test_a_menu_stops_working_when_its_permission_is_taken_away(club):
    moderator = club.moderator()
    page = await moderator.slash("settings")
    club.env.backend.get_guild(club.guild.id).members[moderator.id].role_ids.clear()
    assert "Manage Server" in text(await moderator.choose(page, "Pace: Quick"))
    assert club.sql("SELECT * FROM settings") == []


async def test_tables_open_only_in_the_chosen_channels(club):
    moderator, den = club.moderator(), club.guild.create_text_channel("den")
    page = (await moderator.slash("settings")).response
    await moderator.member.select(page, [den], custom_id=f"setting:{club.guild.id}:channels")
    assert den.mention in text(await club.ann.slash("table open"))
    assert "Hong Kong" in text(await club.ann.member.slash(den, "table open"))


async def test_rules_shows_a_patterns_worth_under_the_servers_house_rules(club):
    await save_own_rules(club.moderator(), system="2-2")
    assert "Half flush 混一色 · **2**" in text(
        await club.ann.click(await club.ann.slash("rules"), "Patterns")
    )
    page = await club.ann.slash("rules", pattern=" HALF  flush")
    assert "Worth here: **2**" in text(page) and page.response.attachments
    assert "Not played here" in text(await club.ann.slash("rules", pattern="七對子"))
    assert "did you mean Half flush" in text(await club.ann.slash("rules", pattern="half flsh"))


async def test_every_rule_sets_pages_and_menus_fit_in_a_message(club):
    for rules in RULE_SETS:
        page = await club.ann.click(await club.ann.slash("rules", rules=rules), "Patterns")
        while any(part.get("label") == "Next" and not part.get("disabled") for part in parts(page.response)):
            page = await club.ann.click(page, "Next")
        assert (await club.ann.choose(page, "")).response.attachments
        await club.ann.slash("table open", rules=rules)
        picker = await club.ann.choose(await club.ann.click(club.find("Start"), "House rules"), "")
        assert "Now:" in text(picker)
        await club.ann.slash("table leave")


@pytest.mark.parametrize("rules_id", RULE_SETS)
def test_every_pattern_has_an_example_that_scores_it(rules_id):
    rules = rule_set(rules_id)
    assert list(rules.examples) == [pattern.key for pattern in rules.declared_patterns]
    for key, hand in rules.examples.items():
        assert key in [line.key for line in score_text(rules, hand).outcome.lines], hand
