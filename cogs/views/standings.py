"""The leaderboard, a player's figures, and the list of seasons."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from cogs.store.seasons import Season
from cogs.store.standings import Standing, Stats
from cogs.views.names import pictured_name
from cogs.views.scene import signed
from cogs.views.score import win_picture
from cogs.views.screen import Button, Picture, Screen, choice_menu, lines, pager, screen
from cogs.views.settings import RULE_NAMES
from cogs.views.unpictured import unpictured
from cogs.views.voice import Markup, Voice
from engine.play.rule_set import RuleSet
from engine.scoring import Score
from engine.scoring.written import Verdict
from engine.text import Text
from images.layout import legible
from images.standings import ChartPicture, LeaderboardPicture, Rank

PAGE = 10
SEASONS_SHOWN = 12


MOST_WINNERS = 5  # of a season, each in one rule set; more would not fit the message


def listed_name(user_id: int | None, name: str | None) -> str | Text:
    if name is None:
        return Text("Computer")
    if not name:
        return Text("A former player")
    return Text("{name} (guest)", name=name) if user_id is None or user_id < 0 else name


def leaderboard(
    standings: Sequence[Standing],
    rules: RuleSet,
    periods: Mapping[str, Text],
    period: str,
    by_rating: bool,
    page: int,
    reader: int,
    at: Callable[[bool, int], str],
    voice: Voice,
) -> Screen:
    shown = [row for index, row in enumerate(standings) if index // PAGE == page or row.user_id == reader]
    ranks = [
        Rank(
            str(row.place),
            voice.plain("{name}", name=listed_name(row.user_id, row.name)),
            str(row.games),
            str(row.worth) if by_rating else signed(row.worth),
            row.user_id == reader,
        )
        for row in shown
    ]
    headings = Rank(
        "",
        voice.plain("Player"),
        voice.plain("Games"),
        voice.plain("Rating") if by_rating else voice.plain("Points"),
    )
    alt = "; ".join(f"{rank.place}. {rank.name} {rank.worth}" for rank in ranks)
    drawn = [pictured_name(row.name, row.pictured_as) for row in shown]
    if can_draw := all(map(legible, drawn)):
        ranks = [
            replace(rank, name=voice.plain("{name}", name=listed_name(row.user_id, name)))
            for rank, row, name in zip(ranks, shown, drawn, strict=True)
        ]
    if by_rating:
        empty = voice.say("Nobody has a rating yet. It takes a finished game with two or more members.")
    else:
        empty = voice.say("Nobody has finished a ranked hand here yet. `/table open` starts one.")
    switch = Button(voice.plain("By points") if by_rating else voice.plain("By rating"), at(not by_rating, 0))
    pictured = screen(
        "## " + voice.say("{rules} · {period}", rules=rules.name, period=periods[period]),
        Picture(LeaderboardPicture(headings, tuple(ranks)), alt, voice) if ranks else empty,
        choice_menu(at(by_rating, 0) + ":period", Text("Period"), periods, period, voice),
        (*pager(page, len(standings), lambda to: at(by_rating, to), voice, PAGE), switch),
    )
    return pictured if can_draw else unpictured(pictured)  # a guest has no username to fall back on


def stats_page(
    name: str, rules: RuleSet, period: Text, stats: Stats, best: Verdict | None, voice: Voice
) -> Screen:
    heading = "## " + voice.say("{name} · {rules} · {period}", name=name, rules=rules.name, period=period)
    if not stats.games:
        return screen(heading, voice.say("No ranked games yet."))

    def rate(count: int, of: int) -> str:
        return f"{count / of:.0%}" if of else "–"

    names = {pattern.key: pattern.name for pattern in rules.declared_patterns}
    favourites = [
        f"{voice.pattern(names[key], key) if key in names else key} ×{times}"
        for key, times in stats.favourites
    ]
    highest, lowest = (signed(extreme(0, *stats.points)) for extreme in (max, min))
    chart = ChartPicture(voice.plain("Points, game by game"), tuple(stats.points), highest, lowest)
    trend = voice.plain(
        "Points over time: now {now}, best {high}, worst {low}.",
        now=signed(stats.points[-1]),
        high=highest,
        low=lowest,
    )
    score = best.outcome if best and isinstance(best.outcome, Score) else None
    return screen(
        lines(
            heading,
            voice.say(
                "Points: **{points}** · games: **{games}**",
                points=signed(stats.points[-1]),
                games=stats.games,
            ),
            voice.say("Average place: **{place}**", place=f"{stats.average_place:.2f}")
            if stats.average_place
            else None,
            voice.say(
                "Won **{rate}** of hands ({hands} played)",
                rate=rate(stats.won, stats.hands),
                hands=stats.hands,
            ),
            voice.say("Self-drew **{rate}** of those wins", rate=rate(stats.self_draws, stats.won))
            if stats.won
            else None,
            voice.say("Dealt in on **{rate}** of hands", rate=rate(stats.dealt_in, stats.hands)),
            voice.say("Favourite patterns: {patterns}", patterns=favourites) if favourites else None,
        ),
        Picture(chart, trend, voice),
        voice.say("Best hand: **{points}**", points=signed(stats.best[1])) if stats.best else None,
        win_picture(best.win, score, voice, rules.wild_tile(best.win)) if best else None,
    )


def day(moment: int) -> Markup:
    return Markup(f"<t:{moment}:d>")


def season_list(
    seasons: Sequence[Season], winners: Sequence[tuple[int, str, str, int]], voice: Voice
) -> Screen:
    rows = []
    for season in seasons[:SEASONS_SHOWN]:
        until = day(season.ended_at) if season.ended_at else Text("now")
        rows.append(
            voice.say(
                "**{name}** · {start} to {end}", name=season.name, start=day(season.started_at), end=until
            )
        )
        top = [
            Text("{name} {points} ({rules})", name=n, points=signed(p), rules=RULE_NAMES[r])
            for s, r, n, p in winners
            if s == season.id
        ]
        if len(top) > MOST_WINNERS:
            top[MOST_WINNERS:] = [Text("and {count} more", count=len(top) - MOST_WINNERS)]
        if top:
            said = Text("Won by {names}" if season.ended_at else "Led by {names}", names=top)
            rows.append(f"-# {voice.say(said)}")
    return screen(
        "## " + voice.say("Seasons"), lines(*rows) or voice.say("None yet. `/season start` begins one.")
    )
