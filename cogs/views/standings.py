"""The leaderboard, a player's figures, and the list of seasons."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from cogs.store.ledger import Season
from cogs.store.seasons import Winner
from cogs.store.standings import Rate, Standing, Stats
from cogs.views.lists import some_of
from cogs.views.localizer import Localizer, Markup
from cogs.views.names import pictured_name
from cogs.views.scene import signed
from cogs.views.score import verdict_picture
from cogs.views.screen import Button, Part, Picture, Row, Screen, choice_menu, lines, pager, screen
from cogs.views.settings import RULE_NAMES
from cogs.views.unpictured import unpictured
from engine.rule_set import RuleSet
from engine.rules import RULE_SETS
from engine.text import Text
from engine.written.verdict import Verdict
from images.layout import legible
from images.standings import ChartPicture, LeaderboardPicture, Rank

PAGE = 10
POSTED = 40  # places; as text, more would not fit the message
SEASONS_SHOWN = 12
PLACE_NAMES = Text("1st"), Text("2nd"), Text("3rd"), Text("4th")
MOST_WINNERS = 5  # of a season, each in one rule set; more would not fit the message


def listed_name(user_id: int | None, name: str | None) -> Text:
    if name is None:
        return Text("Computer")
    if not name:
        return Text("A former player")
    return Text("{name} (guest)" if user_id is None or user_id < 0 else "{name}", name=name)


def game_name(rules: str, seats: int) -> Text:
    if seats == RULE_SETS[rules]().seat_count:
        return RULE_NAMES[rules]
    return Text("{rules} for {count}", rules=RULE_NAMES[rules], count=seats)


def ranking(
    rows: Sequence[Standing],
    columns: Sequence[Text],
    worth: Callable[[int], str],
    lang: Localizer,
    reader: int = 0,
) -> tuple[Part, ...]:
    """Pictures of ten places or so; or text, as a guest has no username to stand in for their name."""
    headings = Rank("", lang.plain("Player"), lang.plain(columns[0]), lang.plain(columns[1]))
    drawn = [pictured_name(row.name, row.pictured_as) for row in rows]
    can_draw = all(legible(name) or not name for name in drawn)

    def rank(row: Standing, name: str) -> Rank:
        listed = lang.plain(listed_name(row.user_id, name))
        return Rank(str(row.place), listed, f"{row.games:g}", worth(row.worth), row.user_id == reader)

    named = [rank(row, row.name) for row in rows]
    ranks, size = list(map(rank, rows, drawn)) if can_draw else named, PAGE + (len(rows) == PAGE + 1)
    parts = []
    for start in range(0, len(rows), size):
        alt = "; ".join(f"{each.place}. {each.name} {each.worth}" for each in named[start : start + size])
        parts.append(Picture(LeaderboardPicture(headings, tuple(ranks[start : start + size])), alt, lang))
    pictures = screen(*parts)
    return (pictures if can_draw else unpictured(pictures)).parts


def _leaders(rows: Sequence[Standing], by_rating: bool, lang: Localizer, reader: int = 0) -> tuple[Part, ...]:
    if not rows and by_rating:
        return (lang.say("Nobody has a rating yet. It takes a finished game with two or more members."),)
    if not rows:
        return (lang.say("Nobody has finished a ranked hand here yet. `/table open` starts one."),)
    columns = Text("Games"), Text("Rating" if by_rating else "Points")
    return ranking(rows, columns, str if by_rating else signed, lang, reader)


def leaderboard(
    standings: Sequence[Standing],
    game: Text,
    periods: Mapping[str, Text],
    period: str,
    by_rating: bool,
    page: int,
    reader: int,
    at: Callable[[bool, int], str],
    more: Row,
    lang: Localizer,
) -> Screen:
    shown = [row for index, row in enumerate(standings) if index // PAGE == page or row.user_id == reader]
    switch = Button(lang.plain("By points") if by_rating else lang.plain("By rating"), at(not by_rating, 0))
    return screen(
        "## " + lang.say("{rules} · {period}", rules=game, period=periods[period]),
        *_leaders(shown, by_rating, lang, reader),
        choice_menu(at(by_rating, 0) + ":period", Text("Period"), periods, period, lang),
        (*pager(page, len(standings), lambda to: at(by_rating, to), lang, PAGE), switch),
        more,
    )


def posted_leaderboard(
    standings: Sequence[Standing], game: Text, period: Text, by_rating: bool, lang: Localizer
) -> Screen:
    return screen(
        "## " + lang.say("{rules} · {period}", rules=game, period=period),
        *_leaders(standings[:POSTED], by_rating, lang),
        lang.say("-# This keeps itself current. `/leaderboard` has every place."),
        can_lag=True,
    )


def period_names(seasons: Sequence[Season]) -> tuple[dict[str, Text], str]:
    """Every period by its key, and the key of the usual one: the running season, or else all time."""
    periods = {"today": Text("Today"), "all": Text("All time")}
    periods |= {f"#{season.id}": Text("{name}", name=season.name) for season in seasons}
    return periods, f"#{seasons[0].id}" if seasons and not seasons[0].ended_at else "all"


def stats_page(
    name: Text, rules: RuleSet, period: Text, stats: Stats, best: Verdict | None, lang: Localizer
) -> Screen:
    game = game_name(rules.id, len(stats.places))
    heading = "## " + lang.say("{name} · {rules} · {period}", name=name, rules=game, period=period)
    if not stats.games:
        return screen(heading, lang.say("No ranked games yet."))

    names = {pattern.key: pattern.name for pattern in rules.declared_patterns}
    favourites = [
        f"{lang.pattern(names[key], key) if key in names else key} ×{times}"
        for key, times in stats.favourites
    ]
    now, high, low = map(signed, (stats.points[-1], max(0, *stats.points), min(0, *stats.points)))
    chart = ChartPicture(lang.plain("Points, game by game"), tuple(stats.points), high, low)
    trend = lang.plain("Points over time: now {now}, best {high}, worst {low}.", now=now, high=high, low=low)
    return screen(
        lines(
            heading,
            lang.say("Points: **{points}** · games: **{games}**", points=now, games=stats.games),
            *_places(stats.places, lang),
            *_habits(stats, rules, lang),
            lang.say("Favourite patterns: {patterns}", patterns=favourites) if favourites else None,
        ),
        Picture(chart, trend, lang),
        lang.say("Best hand: **{points}**", points=signed(stats.best[1])) if stats.best else None,
        verdict_picture(best, lang) if best else None,
    )


def _rate(count: int, of: int) -> str:
    return f"{count / of:.0%}"


def _places(counts: Sequence[int], lang: Localizer) -> Iterator[str]:
    if games := sum(counts):
        average = sum(place * count for place, count in enumerate(counts, 1)) / games
        yield lang.say("Average place: **{place}**", place=f"{average:.2f}")
        shares = zip(PLACE_NAMES, counts, strict=False)
        yield " · ".join(f"{lang.say(place)} **{_rate(count, games)}**" for place, count in shares)


def _habits(stats: Stats, rules: RuleSet, lang: Localizer) -> Iterator[str]:
    """Nothing for games of which only the final scores are known."""
    if not stats.hands:
        return
    yield lang.say(
        "Won **{rate}** of hands ({hands} played)", rate=_rate(stats.won, stats.hands), hands=stats.hands
    )
    if stats.won:
        yield lang.say("Self-drew **{rate}** of those wins", rate=_rate(stats.self_draws, stats.won))
    yield lang.say("Dealt in on **{rate}** of hands", rate=_rate(stats.dealt_in, stats.hands))

    def where_known(said: str, rate: Rate) -> str:
        only = lang.say("(of the {hands} where it is known)", hands=rate.hands)
        return f"{said} {only}" if rate.hands < stats.hands else said

    if stats.calls.hands:
        yield where_known(lang.say("Called in **{rate}** of hands", rate=_rate(*stats.calls)), stats.calls)
    if rules.deposit and stats.deposits.hands:
        yield where_known(
            lang.say("Declared riichi in **{rate}** of hands", rate=_rate(*stats.deposits)), stats.deposits
        )
    if stats.average_win is not None:
        yield lang.say("Average win: **{points}**", points=signed(round(stats.average_win)))
    if stats.average_deal_in is not None:
        yield lang.say("Average deal-in: **{points}**", points=signed(round(stats.average_deal_in)))


def day(moment: int) -> Markup:
    return Markup(f"<t:{moment}:d>")


def season_list(seasons: Sequence[Season], winners: Sequence[Winner], lang: Localizer) -> Screen:
    rows = []
    for season in seasons[:SEASONS_SHOWN]:
        start, end = day(season.started_at), day(season.ended_at) if season.ended_at else Text("now")
        rows.append(lang.say("**{name}** · {start} to {end}", name=season.name, start=start, end=end))
        top = [
            Text("{name} {points} ({rules})", name=n, points=signed(p), rules=game_name(r, seats))
            for s, r, seats, n, p in winners
            if s == season.id
        ]
        if top:
            said = Text(
                "Won by {names}" if season.ended_at else "Led by {names}", names=some_of(top, MOST_WINNERS)
            )
            rows.append(f"-# {lang.say(said)}")
    return screen(
        "## " + lang.say("Seasons"), lines(*rows) or lang.say("None yet. `/season start` begins one.")
    )
