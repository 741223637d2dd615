"""Every request that the bot makes, for every command, beside Discord's own OpenAPI file."""

import gzip
import json
import re
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator, validators

from tests.support.club import buttons, parts
from tests.support.deals import SELF_DRAW
from tests.support.every_command import HAND, every_command

SPEC = Path(__file__).parents[3] / "shared/discord-openapi.json.gz"
pytestmark = pytest.mark.skipif(not SPEC.exists(), reason="Discord's OpenAPI file is not at hand")


@pytest.fixture(scope="module")
def faults_in():
    spec = json.loads(gzip.decompress(SPEC.read_bytes()))
    schemas = spec["components"]["schemas"]
    schemas["SnowflakeType"]["type"] = ["string", "integer"]  # Discord's docs send both
    routes = sorted(spec["paths"], key=lambda route: route.count("{"))

    def any_of(validator, choices, value, schema):
        """Skips choices that are for another `type`, as trying them all takes minutes."""
        if isinstance(value, dict) and "type" in value:
            named = [schemas.get(choice.get("$ref", "").split("/")[-1], choice) for choice in choices]
            choices = [
                choice
                for choice in named
                if value["type"] in choice.get("properties", {}).get("type", {}).get("enum", [value["type"]])
            ]
        return Draft202012Validator.VALIDATORS["anyOf"](validator, choices, value, schema)

    validator = validators.extend(Draft202012Validator, {"oneOf": any_of, "anyOf": any_of})(spec)

    def faults_in(method, path, body):
        for route in routes:
            operation = spec["paths"][route].get(method.lower())
            if operation and re.fullmatch(re.sub(r"{\w+}", "[^/]+", route), path):
                if "requestBody" not in operation:
                    return []
                schema = operation["requestBody"]["content"]["application/json"]["schema"]
                errors = validator.evolve(schema=schema).iter_errors(body)
                return [f"{method} {route}: {error.json_path} {error.message[-300:]}" for error in errors]
        return [f"{method} {path}: no such route"]

    return faults_in


async def use_each_control(guest, name, options):
    """On a fresh answer each time, as one control may replace the rest."""

    def controls(answer):
        return buttons(answer.response) + [part for part in parts(answer.response) if "options" in part]

    for place in range(len(controls(await guest.slash(name, **options)))):
        answer = await guest.slash(name, **options)
        if not (control := next(iter(controls(answer)[place:]), None)):
            break  # a confirmed import offers nothing the second time
        if "options" in control:
            await guest.choose(answer, control["options"][-1]["label"])
        else:
            await guest.click(answer, custom_id=control["custom_id"])


@pytest.mark.parametrize("locale", ["en-US", "zh-TW"])
async def test_every_command_and_a_whole_table_keep_to_the_spec(club, faults_in, caplog, locale):
    moderator = club.moderator()
    club.guests.append(moderator)
    club.speak(Mod=locale, Bo=locale)
    club.cy.close_dms()
    club.deal(**SELF_DRAW)
    await club.start(length="hand")
    await club.ed.slash("table open")  # in a thread
    await club.ann.member.autocomplete(club.channel, "discard", "tile", "")
    await club.play("Ann discard 7z, Bo win", how="type")
    for button in buttons(result := club.public[-1]):
        await club.ann.click(result, custom_id=button["custom_id"])
    await moderator.member.context_menu(
        club.channel, "Score this hand", await club.bo.member.send(club.channel, HAND)
    )
    for name, options in every_command(club.env.bot, club.ed.member).items():
        if name.startswith(("table", "season", "guest", "tournament create")):
            assert (await moderator.slash(name, **options)).acknowledged
        else:
            await use_each_control(moderator, name, options)
    pad = await moderator.slash("record pad", **every_command(club.env.bot)["record pad"])
    other_payments = parts(pad.response)[2]["options"][-1]["label"]
    assert (await moderator.choose(pad, other_payments)).modal

    sent = {(each.method, each.path, json.dumps(each.json)) for each in club.env.http_requests}
    assert [fault for method, path, body in sent for fault in faults_in(method, path, json.loads(body))] == []
    assert any(method == "PUT" for method, _, _ in sent) and "ERROR" not in caplog.text


def test_the_check_finds_a_label_that_is_too_long_and_a_route_that_does_not_exist(faults_in):
    def message(label):
        return {"components": [{"type": 1, "components": [{"type": 2, "style": 1, "label": label}]}]}

    assert not faults_in("POST", "/channels/1/messages", message("x" * 80))
    assert faults_in("POST", "/channels/1/messages", message("x" * 81))
    assert faults_in("POST", "/channels/1/tiles", {})
