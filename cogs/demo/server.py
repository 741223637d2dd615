"""The demo's web server. It listens on loopback, and answers only its own page."""

import asyncio
import secrets
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Annotated, Literal, TypeVar
from urllib.parse import quote

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler
from babel import Locale, UnknownLocaleError
from simcord.backend.models import Interaction

from cogs.client import MahjongBot
from cogs.delivery.emojis import TILES_BY_EMOJI_NAME
from cogs.demo import page
from cogs.demo.club import play_season, sample_sheet, seat_visitor
from cogs.demo.commands import CommandBox, is_command
from cogs.demo.simulation import Simulation, simulate
from cogs.locales import LANGUAGES
from cogs.sheets.files import MOST_BYTES, TOO_LARGE
from cogs.views.localizer import Localizer
from engine.rules import rule_set
from engine.text import Refusal
from engine.tiles import BY_CODE
from images.tiles import emoji_png

T = TypeVar("T")

ADDRESS = "127.0.0.1"
MOST_REQUEST_BYTES = 64 * 1024
LONGEST_POLL = 25  # seconds
# Python would guess the types from the Windows registry, which often has .js as plain text.
STATIC = {
    "": ("page.html", "text/html"),
    "page.css": ("page.css", "text/css"),
    "page.js": ("page.js", "text/javascript"),
}
HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';"
    " connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",  # the address holds the token
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}
UNCHANGING = {"Cache-Control": "private, max-age=86400, immutable"}


class Typed(msgspec.Struct):
    chat: Literal["server", "dm"]
    text: Annotated[str, msgspec.Meta(max_length=2000)]


class Tapped(msgspec.Struct):
    message: int
    control: str
    values: list[str] = []


class Filled(msgspec.Struct):
    form: int
    values: list[str]


class Applied(msgspec.Struct):
    message: int
    command: str


@asynccontextmanager
async def serve(bot: MahjongBot, rules: str) -> AsyncIterator[str]:
    """Gives the page's address."""
    async with simulate(bot) as simulation:
        await play_season(simulation, rules)
        with socket.create_server((ADDRESS, 0)) as listener:
            site = _Site(simulation, rules, listener.getsockname()[1])
            runner = web.AppRunner(site.app, access_log=None, shutdown_timeout=0.1)
            await runner.setup()
            try:
                await web.SockSite(runner, listener).start()
                yield site.url
            finally:
                await runner.cleanup()


class _Site:
    def __init__(self, simulation: Simulation, rules: str, port: int) -> None:
        self._simulation, self._rules = simulation, rule_set(rules)
        self._token, self._hosts = secrets.token_urlsafe(16), (f"{ADDRESS}:{port}", f"localhost:{port}")
        self._seating: asyncio.Task[None] | None = None
        self.url = f"http://{ADDRESS}:{port}/{self._token}/"
        self.app = web.Application(middlewares=[self._guard], client_max_size=MOST_REQUEST_BYTES)
        self.app.on_response_prepare.append(_add_headers)
        self.app.add_routes(
            [
                *(web.get(f"/{{token}}/{path}", partial(_static, *file)) for path, file in STATIC.items()),
                web.get("/{token}/icon", _icon),
                web.get("/{token}/introduction", self._introduction),
                web.get("/{token}/chats", self._chats),
                web.get("/{token}/files/{id}", self._file),
                web.get("/{token}/emojis/{id:[0-9]{1,20}}", self._emoji),
                web.post("/{token}/send", self._send),
                web.post("/{token}/upload", self._upload),
                web.post("/{token}/complete", self._complete),
                web.post("/{token}/tap", self._tap),
                web.post("/{token}/submit", self._submit),
                web.post("/{token}/apply", self._apply),
            ]
        )

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        # The Host stops a site that points its own name at this address, and the Origin any other.
        own = f"http://{request.host}"
        if request.host not in self._hosts or request.headers.get("Origin", own) != own:
            raise web.HTTPForbidden
        token = request.match_info.get("token", "")
        if not (token.isascii() and secrets.compare_digest(token, self._token)):
            raise web.HTTPNotFound
        try:
            return await handler(request)
        except Refusal as refusal:
            said = _voice(request).plain(refusal.reason)
            is_sentence = not refusal.reason.message.startswith("{")
            return web.json_response({"refusal": said[0].upper() + said[1:] if is_sentence else said})

    async def _introduction(self, request: web.Request) -> web.Response:
        # The table waits for the first visit, since only the browser knows which language it should speak.
        lang = _voice(request)
        self._seating = self._seating or asyncio.create_task(seat_visitor(self._simulation, lang.locale))
        await asyncio.shield(self._seating)
        return web.json_response(page.introduction(self._simulation, self._rules, lang))

    async def _chats(self, request: web.Request) -> web.Response:
        """Waits for a change, if the page says that it has seen the latest."""
        backend = self._simulation.backend
        if request.query.get("seen") == str(backend.version):
            with suppress(TimeoutError):
                await asyncio.wait_for(backend.changed.wait(), LONGEST_POLL)
        backend.forget_the_past()
        return web.json_response({"version": backend.version, "chats": page.chats(self._simulation)})

    async def _file(self, request: web.Request) -> web.Response:
        for message in self._simulation.visible():
            for file in message.attachments:
                if file["id"] == request.match_info["id"]:
                    saved_as = {
                        "Content-Disposition": f"attachment; filename*=UTF-8''{quote(file['filename'])}"
                    }
                    data = self._simulation.backend.cdn.get(file["url"])
                    return web.Response(
                        body=data, content_type=file["content_type"], headers=UNCHANGING | saved_as
                    )
        raise web.HTTPNotFound

    async def _emoji(self, request: web.Request) -> web.Response:
        """simcord keeps an emoji's name, but not its picture."""
        if not (emoji := self._simulation.backend.application_emojis.get(int(request.match_info["id"]))):
            raise web.HTTPNotFound
        png = emoji_png(TILES_BY_EMOJI_NAME[emoji.name])
        return web.Response(body=png, content_type="image/png", headers=UNCHANGING)

    async def _send(self, request: web.Request) -> web.Response:
        typed, lang = await _body(request, Typed), _voice(request)
        (channel_id, box), text = self._box(typed, lang), typed.text.strip()
        if is_command(text):
            return _answer(
                await self._simulation.run(
                    channel_id, *box.read(text, sample_sheet(self._rules)), lang.locale, text
                )
            )
        if text:
            self._simulation.say(channel_id, text)
        return _answer(None)

    async def _upload(self, request: web.Request) -> web.Response:
        """The body is a file, for the command that is being typed or else for `/import`."""
        if (request.content_length or 0) > MOST_BYTES:
            raise Refusal(TOO_LARGE)
        file = (
            request.query.get("name", "games")[:100],
            await request.clone(client_max_size=MOST_BYTES + 1).read(),
        )
        typed, lang = request.query.get("text", "").strip()[:2000], _voice(request)
        text = typed if is_command(typed) else "/import"
        channel_id, box = self._box(Typed("server", text), lang)
        return _answer(await self._simulation.run(channel_id, *box.read(text, file), lang.locale, text))

    async def _complete(self, request: web.Request) -> web.Response:
        typed, lang = await _body(request, Typed), _voice(request)
        channel_id, box = self._box(typed, lang)
        ask_bot = partial(self._simulation.autocomplete, channel_id, locale=lang.locale)
        about, found = await box.complete(typed.text, ask_bot) if is_command(typed.text) else ("", [])
        return web.json_response({"about": about, "suggestions": [each._asdict() for each in found]})

    async def _tap(self, request: web.Request) -> web.Response:
        tap, locale = await _body(request, Tapped), _voice(request).locale
        return _answer(await self._simulation.tap(tap.message, tap.control, tap.values, locale))

    async def _submit(self, request: web.Request) -> web.Response:
        filled, locale = await _body(request, Filled), _voice(request).locale
        return _answer(await self._simulation.submit(filled.form, filled.values, locale))

    async def _apply(self, request: web.Request) -> web.Response:
        applied, locale = await _body(request, Applied), _voice(request).locale
        return _answer(await self._simulation.run_on_message(applied.message, applied.command, locale))

    def _box(self, typed: Typed, lang: Localizer) -> tuple[int, CommandBox]:
        simulation, is_dm = self._simulation, typed.chat == "dm"
        dm_of = f"#{simulation.channel.name}" if is_dm else None
        box = CommandBox(simulation.synced, simulation.members, lang, dm_of)
        return (simulation.dm if is_dm else simulation.channel).id, box


async def _static(name: str, content_type: str, _: web.Request) -> web.Response:
    body = Path(__file__).with_name(name).read_bytes()
    return web.Response(body=body, content_type=content_type, charset="utf-8")


async def _icon(_: web.Request) -> web.Response:
    return web.Response(body=emoji_png(BY_CODE["7z"]), content_type="image/png", headers=UNCHANGING)


async def _add_headers(_: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")


async def _body(request: web.Request, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(await request.read(), type=shape, strict=False)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise web.HTTPBadRequest(text=str(error)) from None


def _answer(record: Interaction | None) -> web.Response:
    return web.json_response({"form": record and page.form(record)})


def _voice(request: web.Request) -> Localizer:
    """The first of the browser's languages that the bot speaks. Babel knows which script `zh-HK` is in."""
    ours = {name: Locale.parse(name, sep="-") for name in LANGUAGES}
    for entry in request.headers.get("Accept-Language", "").split(","):
        with suppress(ValueError, UnknownLocaleError):
            wanted = Locale.parse(entry.partition(";")[0].strip(), sep="-")
            if spoken := [name for name in ours if ours[name].language == wanted.language]:
                return Localizer(max(spoken, key=lambda name: ours[name].script == wanted.script))
    return Localizer()
