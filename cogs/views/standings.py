"""The leaderboard, a player's figures, and the list of seasons."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from cogs.store.seasons import Season
from cogs.store.standings import Standing, Stats
from cogs.views.localizer import Localizer, Markup
from cogs.views.names import pictured_name
from cogs.views.scene import signed
from cogs.views.score import win_picture
from cogs.views.screen import Button, Picture, Screen, choice_menu, lines, pager, screen
from cogs.views.settings import RULE_NAMES
from cogs.views.unpictured import unpictured
from engine.rule_set import RuleSet
from engine.scoring import Score
from engine.text import Text
from engine.written.verdict import Verdict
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
    lang: Localizer,
) -> Screen:
    shown = [row for index, row in enumerate(standings) if index // PAGE == page or row.user_id == reader]
    ranks = [
        Rank(
            str(row.place),
            lang.plain("{name}", name=listed_name(row.user_id, row.name)),
            str(row.games),
            str(row.worth) if by_rating else signed(row.worth),
            row.user_id == reader,
        )
        for row in shown
    ]
    headings = Rank(
        "",
        lang.plain("Player"),
        lang.plain("Games"),
        lang.plain("Rating") if by_rating else lang.plain("Points"),
    )
    alt = "; ".join(f"{rank.place}. {rank.name} {rank.worth}" for rank in ranks)
    drawn = [pictured_name(row.name, row.pictured_as) for row in shown]
    if can_draw := all(map(legible, drawn)):
        ranks = [
            replace(rank, name=lang.plain("{name}", name=listed_name(row.user_id, name)))
            for rank, row, name in zip(ranks, shown, drawn, strict=True)
        ]
    if by_rating:
        empty = lang.say("Nobody has a rating yet. It takes a finished game with two or more members.")
    else:
        empty = lang.say("Nobody has finished a ranked hand here yet. `/table open` starts one.")
    switch = Button(lang.plain("By points") if by_rating else lang.plain("By rating"), at(not by_rating, 0))
    pictured = screen(
        "## " + lang.say("{rules} · {period}", rules=rules.name, period=periods[period]),
        Picture(LeaderboardPicture(headings, tuple(ranks)), alt, lang) if ranks else empty,
        choice_menu(at(by_rating, 0) + ":period", Text("Period"), periods, period, lang),
        (*pager(page, len(standings), lambda to: at(by_rating, to), lang, PAGE), switch),
    )
    return pictured if can_draw else unpictured(pictured)  # a guest has no username to fall back on


def stats_page(
    name: str, rules: RuleSet, period: Text, stats: Stats, best: Verdict | None, lang: Localizer
) -> Screen:
    heading = "## " + lang.say("{name} · {rules} · {period}", name=name, rules=rules.name, period=period)
    if not stats.games:
        return screen(heading, lang.say("No ranked games yet."))

    def rate(count: int, of: int) -> str:
        return f"{count / of:.0%}" if of else "–"

    names = {pattern.key: pattern.name for pattern in rules.declared_patterns}
    favourites = [
        f"{lang.pattern(names[key], key) if key in names else key} ×{times}"
        for key, times in stats.favourites
    ]
    highest, lowest = (signed(extreme(0, *stats.points)) for extreme in (max, min))
    chart = ChartPicture(lang.plain("Points, game by game"), tuple(stats.points), highest, lowest)
    trend = lang.plain(
        "Points over time: now {now}, best {high}, worst {low}.",
        now=signed(stats.points[-1]),
        high=highest,
        low=lowest,
    )
    score = best.outcome if best and isinstance(best.outcome, Score) else None
    return screen(
        lines(
            heading,
            lang.say(
                "Points: **{points}** · games: **{games}**",
                points=signed(stats.points[-1]),
                games=stats.games,
            ),
            lang.say("Average place: **{place}**", place=f"{stats.average_place:.2f}")
            if stats.average_place
            else None,
            lang.say(
                "Won **{rate}** of hands ({hands} played)",
                rate=rate(stats.won, stats.hands),
                hands=stats.hands,
            ),
            lang.say("Self-drew **{rate}** of those wins", rate=rate(stats.self_draws, stats.won))
            if stats.won
            else None,
            lang.say("Dealt in on **{rate}** of hands", rate=rate(stats.dealt_in, stats.hands)),
            lang.say("Favourite patterns: {patterns}", patterns=favourites) if favourites else None,
        ),
        Picture(chart, trend, lang),
        lang.say("Best hand: **{points}**", points=signed(stats.best[1])) if stats.best else None,
        win_picture(best.win, score, lang, rules.wild_tile(best.win)) if best else None,
    )


def day(moment: int) -> Markup:
    return Markup(f"<t:{moment}:d>")


def season_list(
    seasons: Sequence[Season], winners: Sequence[tuple[int, str, str, int]], lang: Localizer
) -> Screen:
    rows = []
    for season in seasons[:SEASONS_SHOWN]:
        until = day(season.ended_at) if season.ended_at else Text("now")
        rows.append(
            lang.say(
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
            rows.append(f"-# {lang.say(said)}")
    return screen(
        "## " + lang.say("Seasons"), lines(*rows) or lang.say("None yet. `/season start` begins one.")
    )
