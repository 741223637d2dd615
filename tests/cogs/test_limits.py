"""With the longest translation of each message, and the longest names, every screen fits Discord's limits."""

from random import Random

import pytest

from cogs import locales
from cogs.delivery import message_writer, replies
from cogs.hosting.screens import ScreenMaker
from cogs.table.prompts import Prompts
from cogs.table.state import Length, Pace, Person, Phase, Setup, TableState
from cogs.table.table import Table
from cogs.views import house, localizer, rules, verdict
from cogs.views.screen import MOST_ENTRIES, ChannelMenu, Menu, Picture, Tap
from cogs.views.unpictured import unpictured
from engine.players import PLAYERS
from engine.players.coach import advise
from engine.rules import RULE_SETS, rule_set, score
from engine.text import Text
from engine.tiles import BY_CODE
from images.pictures import draw
from tests.support import club as support
from tests.support.club import buttons
from tests.support.deals import SELF_DRAW

EMOJIS = {tile: f"<:tile_{code}:{10**18}>" for code, tile in BY_CODE.items()}
LANG = localizer.Localizer(emojis=EMOJIS)
NAME = "_" * 32  # twice as long once it is escaped

each_rule_set = pytest.mark.parametrize("rules_id", RULE_SETS)


@pytest.fixture(autouse=True)
def longest_translations(monkeypatch):
    translators = list(map(locales.translator, locales.LANGUAGES))

    def longest(message):
        return max((translate(message) for translate in translators), key=len)

    monkeypatch.setattr(localizer, "translator", lambda locale: longest)


def check(screen):
    """Before any clipping. Only a menu entry's description may be cut: it is whole on the next screen."""
    texts = [part for part in screen.parts if isinstance(part, str)]
    pictures = [part for part in screen.parts if isinstance(part, Picture)]
    rows = [part for part in screen.parts if isinstance(part, tuple)]
    menus = [part for part in screen.parts if isinstance(part, Menu | ChannelMenu)]
    keys = [button for row in rows for button in row]
    assert len("".join(texts)) <= 4000
    assert len(screen.parts) + len(keys) + len(menus) <= 40
    assert len(pictures) <= 10 and all(len(picture.alt) <= 1024 for picture in pictures)
    assert all(len(row) <= 5 for row in rows) and all(1 <= len(key.label) <= 80 for key in keys)
    ids = [control.custom_id for control in keys + menus]
    assert len(set(ids)) == len(ids) and all(len(each) <= 100 for each in ids)
    if pictures:
        check(unpictured(screen))
    for menu in menus:
        assert len(menu.placeholder) <= 100
        if isinstance(menu, Menu):
            assert 1 <= len(menu.entries) <= 25 and all(len(entry.label) <= 100 for entry in menu.entries)


def check_form(form):
    assert len(form.fields) <= 5
    assert all(len(words) <= 45 for words in (form.title, *(field.label for field in form.fields)))


@each_rule_set
def test_every_screen_of_a_hand_with_hints(rules_id):
    state = TableState(10**6, 1, 10**18, "en-US", Setup(rules_id, {}, Length.HAND, Pace.NORMAL), 0, 0)
    state.queue = [Person(10**18 + number, NAME, "en-US", hints=True) for number in rule_set(rules_id).seats]
    table, prompts, chance = Table(state, Random(1), human_pace=False), Prompts(), Random(1)

    maker = ScreenMaker(EMOJIS)

    def check_all():
        shown = maker.screens(table, prompts.current)
        for screen in (*shown.public.values(), *(private.panel for private in shown.private.values())):
            check(screen)
            if table.referee and len(table.referee.moves) % 25 == 0:
                assert all(draw(part.subject) for part in screen.parts if isinstance(part, Picture))

    check_all()
    table.start()
    table.advance()
    while state.phase is Phase.PLAY:
        prompts.follow(table)
        prompt = next(iter(prompts.current.values()))
        decision = table.referee.decision(prompt.seat)
        prompt.advice = advise(table.rules, decision)
        check_all()
        table.referee.answer(prompt.seat, PLAYERS["easy"](table.rules, decision, chance))
        table.advance()
    check_all()


@each_rule_set
def test_every_page_of_the_rules_and_a_score_of_every_pattern(rules_id):
    played = rule_set(rules_id)

    def at(*details):
        return Tap.BOOK.at(10**18, 99, *details)

    check(rules.summary(played, LANG))
    for page, _ in enumerate(played.patterns[::MOST_ENTRIES]):
        check(rules.pattern_list(played, page, LANG))
    for page, _ in enumerate(list(played.options())[::MOST_ENTRIES]):
        check(house.editor(Text("This table's house rules"), played, page, at, LANG, ()))
    for option in played.options().values():
        check(house.value_picker(played, option, at, LANG))
    for pattern in played.declared_patterns:
        check(rules.pattern_page(played, pattern, 0, LANG))
        scored = score(played, played.examples[pattern.key])
        check(verdict.answer(scored, 10**18, LANG, expanded=True))
        check_form(verdict.form(played, scored.written, 10**18, LANG))


@pytest.fixture
def long_names(monkeypatch):
    monkeypatch.setattr(support, "NAMES", [name.ljust(32, "_") for name in support.NAMES])


async def test_the_screens_and_forms_of_a_club(long_names, club, monkeypatch):
    shown, forms, render = [], [], replies.render

    async def note_screen(screen, kept=None):
        shown.append(screen)
        return await render(screen, kept)

    async def note_form(interaction, form):
        forms.append(form)
        await interaction.response.defer()

    for module in (replies, message_writer):
        monkeypatch.setattr(module, "render", note_screen)
    for cog in ("history", "house", "record"):
        monkeypatch.setattr(f"cogs.commands.{cog}.ask", note_form)
    club.deal(**SELF_DRAW)
    await club.start(length="hand")
    await club.ann.tap("discard 7z")
    await club.bo.tap("win")

    moderator = club.moderator()
    pad = {"rules": "riichi"} | {seat: seat.ljust(32, "_") for seat in ("east", "south", "west", "north")}
    tours = [
        *((plain, {}) for plain in ("help", "preferences", "leaderboard")),
        ("privacy", {}, "Delete…"),
        ("stats", {"player": club.bo.member}),
        ("season start", {"name": "_" * 40}),
        ("settings", {}, "House rules for", "Copy as…", "Delete…"),
        ("settings", {}, "House rules for", "min-faan"),
        ("score", {"hand": rule_set().example}, "Compare"),
        ("history", {}, "Game 1", "The whole game", "Hand 1"),
        ("record pad", pad, "Other payments", "east", "Self-draw"),
        ("record pad", pad, "Nobody won"),
    ]
    for command, options, *steps in tours:
        answer = (await moderator.slash(command, **options)).response
        for step in steps:
            labels = [button["label"] for button in buttons(answer) if button["label"].startswith(step)]
            await (moderator.click(answer, labels[0]) if labels else moderator.choose(answer, step))
    assert len(forms) == 4
    for screen in shown:
        check(screen)
    for form in forms:
        check_form(form)
