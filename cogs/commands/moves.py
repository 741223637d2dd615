"""The moves, typed or tapped, and `/hand`."""

import logging
from collections.abc import Callable

import discord
from discord import app_commands

from cogs.commands.base import Choices, Cog, Handler, choices, command, selected
from cogs.delivery.errors import describe
from cogs.hosting.live import LiveTable
from cogs.table.membership import NOT_SEATED
from cogs.table.prompts import Prompt
from cogs.table.state import Habit, Phase
from cogs.table.table import Table
from cogs.views.screen import Tap
from cogs.views.typed import choice_name, read_move
from engine.play.actions import CHI, DISCARD, KAN, PASS, PON, WIN, Action, Verb
from engine.players.coach import advise
from engine.text import Refusal, Text
from engine.tiles import BY_CODE, in_order, tile_name, write_tiles

log = logging.getLogger(__name__)

VERBS = {"discard": DISCARD, "chi": CHI, "pon": PON, "kan": KAN}  # by their command


class Moves(Cog):
    @command("Discard a tile")
    @app_commands.describe(tile="The tile, such as 5m")
    async def discard(self, interaction: discord.Interaction, tile: str) -> None:
        await self._typed(interaction, DISCARD, tile)

    @command("Claim the discard for a run")
    @app_commands.describe(tiles="Your two tiles, such as 46m, if there is a choice")
    async def chi(self, interaction: discord.Interaction, tiles: str = "") -> None:
        await self._typed(interaction, CHI, tiles)

    @command("Claim the discard for three alike")
    @app_commands.describe(tiles="Your two tiles, such as 05m, if a red five gives you a choice")
    async def pon(self, interaction: discord.Interaction, tiles: str = "") -> None:
        await self._typed(interaction, PON, tiles)

    @command("Make four alike: with the discard, from your hand, or on your pon")
    @app_commands.describe(tile="The tile, such as 5m, if there is a choice")
    async def kan(self, interaction: discord.Interaction, tile: str = "") -> None:
        await self._typed(interaction, KAN, tile)

    @command("Win the hand")
    async def hu(self, interaction: discord.Interaction) -> None:
        await self._typed(interaction, WIN.verb)

    @command("Let the tile go by", name="pass")
    async def let_pass(self, interaction: discord.Interaction) -> None:
        await self._typed(interaction, PASS.verb)

    @command("Make any other choice that the rules offer, such as riichi")
    @app_commands.describe(choice="Pick one from the list")
    async def declare(self, interaction: discord.Interaction, choice: str) -> None:
        await self._typed(interaction, None, choice)

    @command("See your tiles again, privately")
    async def hand(self, interaction: discord.Interaction) -> None:
        await _act(self._own_table(interaction), interaction)

    @command("The best moves for you now, and why")
    async def hint(self, interaction: discord.Interaction) -> None:
        live = self._own_table(interaction)
        await _act(live, interaction, lambda _: _advise(live, interaction.user.id))

    @discard.autocomplete("tile")
    @chi.autocomplete("tiles")
    @pon.autocomplete("tiles")
    @kan.autocomplete("tile")
    @declare.autocomplete("choice")
    async def _suggest(self, interaction: discord.Interaction, typed: str) -> Choices:
        assert interaction.command
        verb, lang = VERBS.get(interaction.command.name), self.lang(interaction)
        names = {action: choice_name(action, verb, lang) for action in self._legal(interaction, verb)}
        return choices(
            (name, write_tiles(action.tiles) if verb else str(action))
            for action, name in names.items()
            if all(word in f"{name} {action}".casefold() for word in typed.casefold().split())
        )

    def tap_handlers(self) -> dict[Tap, Handler]:
        return {
            Tap.HAND: self._tap_hand,
            Tap.HINT: self._tap_hint,
            Tap.HABIT: self._tap_habit,
            Tap.PICK: self._tap_pick,
            Tap.MOVE: self._tap_move,
            Tap.SELECT: self._tap_move,
        }

    async def _tap_hand(self, interaction: discord.Interaction, table_id: int) -> None:
        await _act(self._seated_at(interaction, table_id), interaction)

    async def _tap_hint(self, interaction: discord.Interaction, table_id: int, key: str) -> None:
        await self._tapped(interaction, table_id, key, lambda live, _: _advise(live, interaction.user.id))

    async def _tap_habit(
        self, interaction: discord.Interaction, table_id: int, hand_number: str, name: str, is_on: str
    ) -> None:
        def switch(table: Table) -> None:
            person = table.state.person(interaction.user.id)
            if person and table.state.hand_number == int(hand_number):
                person.habits = [each for each in person.habits if each != name] + [Habit(name)] * int(is_on)

        await _act(self._seated_at(interaction, table_id), interaction, switch)

    async def _tap_pick(self, interaction: discord.Interaction, table_id: int, key: str, opened: str) -> None:
        await self._tapped(interaction, table_id, key, lambda _, prompt: setattr(prompt, "opened", opened))

    async def _tap_move(self, interaction: discord.Interaction, table_id: int, key: str, move: str) -> None:
        def play(live: LiveTable, prompt: Prompt) -> None:
            assert live.table.referee
            picked = [BY_CODE[value.split()[0]] for value in selected(interaction)]
            legal = {str(action): action for action in live.table.referee.legal(prompt.seat)}
            if action := legal.get(f"{move} {write_tiles(in_order(picked))}".strip()):
                live.table.referee.answer(prompt.seat, action)
                prompt.answered = True
            else:
                # Redrawing the panel, unlike a separate refusal, also clears the menu for another try.
                prompt.notice = Text("{tiles} will not do.", tiles=list(map(tile_name, picked)))

        await self._tapped(interaction, table_id, key, play)

    async def _tapped(
        self,
        interaction: discord.Interaction,
        table_id: int,
        key: str,
        act: Callable[[LiveTable, Prompt], None],
    ) -> None:
        def act_if_current(table: Table) -> None:
            # A stale or doubled tap carries an older key, and only refreshes the panel.
            if (prompt := live.prompts.current.get(interaction.user.id)) and prompt.key == key:
                act(live, prompt)

        live = self._seated_at(interaction, table_id)
        await _act(live, interaction, act_if_current)

    def _seated_at(self, interaction: discord.Interaction, table_id: int) -> LiveTable:
        if (live := self.table_by_id(table_id)).state.person(interaction.user.id):
            return live
        raise Refusal(NOT_SEATED)

    async def _typed(self, interaction: discord.Interaction, verb: Verb | None, text: str = "") -> None:
        """With no verb, the text names one of the rule set's own."""
        live, user_id = self._own_table(interaction), interaction.user.id

        def play(table: Table) -> None:
            seat, prompt = table.seat_of(user_id), live.prompts.current.get(user_id)
            if seat is None or table.referee is None or table.state.phase is not Phase.PLAY:
                raise Refusal(Text("you have no hand in play"))
            if table.state.paused:
                raise Refusal(Text("the table is paused; `/table resume` goes on"))
            if not prompt and (seat in table.referee.waiting or not table.played_by_person(seat)):
                return  # they have not been shown this decision, so the answer shows it
            if prompt and live.prompts.was_typed_blind(user_id, interaction.id):
                prompt.notice = Text("Your command came as play moved on, so nothing was done.")
                return
            meant = read_move(self._legal(interaction, verb), table.rules, verb, text, self.lang(interaction))
            table.referee.answer(seat, table.referee.find(seat, *meant))
            assert prompt
            prompt.answered = True

        await _act(live, interaction, play)

    def _own_table(self, interaction: discord.Interaction) -> LiveTable:
        if live := self.host.of_user(interaction.user.id):
            return live
        raise Refusal(Text("you are not at a table; `/table open` starts one, and `/help` explains"))

    def _legal(self, interaction: discord.Interaction, verb: Verb | None) -> list[Action]:
        live = self.host.of_user(interaction.user.id)
        prompt = live and live.prompts.current.get(interaction.user.id)
        if not (live and prompt and live.table.referee):
            return []
        verbs = [verb] if verb else live.table.rules.declarations
        return [action for action in live.table.referee.legal(prompt.seat) if action.verb in verbs]


async def _act(
    live: LiveTable, interaction: discord.Interaction, change: Callable[[Table], None] = lambda _: None
) -> None:
    """Their panel is the answer, whether or not anything changes."""
    await live.change(change, by=interaction)
    await live.messages.answer_privately(interaction)


def _advise(live: LiveTable, user_id: int) -> None:
    person, prompt, table = live.state.person(user_id), live.prompts.current.get(user_id), live.table
    if not (person and person.hints):
        raise Refusal(Text("your seat has no hints; they are chosen in the lobby, where everyone can see"))
    if not (prompt and table.referee):
        raise Refusal(Text("there is nothing for you to decide right now"))
    try:
        prompt.advice = advise(table.rules, table.decision(prompt.seat))
    except Exception as error:  # as a fault of the table's it would redeal, and so free a losing player
        log.error("A hint failed: %s", describe(error))
        raise Refusal(Text("something went wrong, and nothing has changed; please try again")) from None
