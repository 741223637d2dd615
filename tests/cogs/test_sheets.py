"""Reading clubs' spreadsheets, in shapes beyond the sample files. All of these are invented."""

# ruff: noqa: E501

from contextlib import suppress
from datetime import datetime
from io import BytesIO
from random import Random
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cogs.sheets import games as reader
from cogs.sheets.cells import read_number
from cogs.sheets.dates import Order, iso_day, typed_date
from cogs.sheets.games import read_games
from engine.rules import rule_set
from engine.text import Refusal

# Two riichi games, as final scores 40,30,20,10 and 45,31,19,5 thousand.
WANTED = [
    ("2025-03-14", {"Ann": 50000, "Bo": 10000, "Cy": -20000, "Di": -40000}),
    ("2025-03-15", {"Di": 55000, "Cy": 11000, "Bo": -21000, "Ann": -45000}),
]
SAME = {
    "no headings": "2025-03-14,Ann,40000,Bo,30000,Cy,20000,Di,10000|2025-03-15,Di,45000,Cy,31000,Bo,19000,Ann,5000",
    "score first, in hundreds": "Datum;Ort;Pkt;Wer;Pkt;Wer;Pkt;Wer;Pkt;Wer|14.3.25;Bar;400;Ann;300;Bo;200;Cy;100;Di"
    "|15.3.25;Saal;450;Di;310;Cy;190;Bo;50;Ann",
    "merged headings": "Date,East,,South,,West,,North,|,Name,Score,Name,Score,Name,Score,Name,Score"
    "|14 March 2025,Ann,40,Bo,30,Cy,20,Di,10|Sat 15th Mar 25,Di,45,Cy,31,Bo,19,Ann,5",
    "scores in another order": "date,winner,p1_name,p2_name,p3_name,p4_name,p4_score,p3_score,p2_score,p1_score"
    "|20250314,Ann,Ann,Bo,Cy,Di,10000,20000,30000,40000|20250315,Di,Di,Cy,Bo,Ann,5000,19000,31000,45000",
    "places, with uma beside": "Date,1st place,1st place score,Uma,2nd place,2nd place score,Uma,3rd place,"
    "3rd place score,Uma,4th place,4th place score,Uma"
    "|3/14/2025,Ann,40000,15,Bo,30000,5,Cy,20000,-5,Di,10000,-15|3/15/2025,Di,45000,15,Cy,31000,5,Bo,19000,-5,Ann,5000,-15",
    "seats, and a table at the side": "Date,Seat 1,Seat 2,Seat 3,Seat 4,Pts 1,Pts 2,Pts 3,Pts 4,,Player,Total"
    "|2025-03-14,Ann,Bo,Cy,Di,50,10,-20,-40,,Di,15|2025-03-15,Di,Cy,Bo,Ann,55,11,-21,-45,,Ann,5|,,,,,,,,,,Cy,-9",
    "sticks counted": "日付,東家,点数,南家,点数,西家,点数,北家,点数,供託"
    "|2025年3月14日(金),Ann,38000,Bo,30000,Cy,20000,Di,10000,2|2025年3月15日(土),Di,45000,Cy,31000,Bo,19000,Ann,5000,",
    "triangles, subtotals and a bare total": "日付,半荘,Ann,Bo,Cy,Di,Ed|2025/3/14,1,50,10,▲20,▲40,-|,小計,50,10,▲20,▲40,"
    "|2025/3/15,1,▲45,▲21,11,55,|,,5,▲11,▲9,15,0|平均,,2.5,-5.5,-4.5,7.5,",
    "a block a night": "2025-03-14|Game,Ann,Bo,Cy,Di|1,50,10,-20,-40||2025-03-15|Game,Di,Cy,Bo,Ann|1,55,11,-21,-45",
    "dates as titles": "Date,Ann,Bo,Cy,Di|2025-03-14|,50,10,-20,-40|2025-03-15|,-45,-21,11,55",
    "scores and then results": "Date,Ann,Bo,Cy,Di,Ann,Bo,Cy,Di|2025-03-14,41000,29000,20000,10000,50,10,-20,-40"
    "|2025-03-15,5000,19000,31000,45000,-45,-21,11,55",
    "an unknown count, and results in points": "Date,Abend,Ann,Bo,Cy,Di,Kontrolle|2025-03-14,1,50000,10000,-20000,-40000,0"
    "|2025-03-15,2,-45000,-21000,11000,55000,0|2025-03-16,,,,,,",
    "a formula's last digits": "Date,Ann,Bo,Cy,Di,Sum|2025-03-14,49.99999999999999,10,-20,-40,-7.1E-15|2025-03-15,-45,-21,11,55,1e99",
    "standings below": "Date,Ann,Bo,Cy,Di|2025-03-14,50,10,-20,-40|2025-03-15,-45,-21,11,55|"
    "|Rank,Player,Games,Points|1,Di,2,15|2,Ann,2,5|3,Cy,2,-9|4,Bo,2,-11",
    "league points beside": "Date,Game,Seat,Name,Final,Points|2025-03-14,7,E,Ann,40000,3|,,S,Bo,30000,1|,,W,Cy,20000,-1"
    "|,,N,Di,10000,-3|2025-03-15,8,E,Di,45000,3|,,S,Cy,31000,1|,,W,Bo,19000,-1|,,N,Ann,5000,-3",
    "sorted by player": "No.,Played,Match"
    " ID,Player,+/-,Uma,Total|1,2025-03-14,a,Ann,15,35,50|2,2025-03-15,b,ann ,-20,-25,-45"
    "|3,2025-03-14,a,Bo,5,5,10|4,2025-03-15,b,Bo,-6,-15,-21|5,2025-03-14,a,Cy,-5,-15,-20|6,2025-03-15,b,Cy,6,5,11"
    "|7,2025-03-14,a,Di,-15,-25,-40|8,2025-03-15,b,Di,20,35,55",
    "a form's answers": "Timestamp,Date played,Player 1,Score 1,Player"
    " 2,Score 2,Player 3,Score 3,Player 4,Score 4"
    "|3/20/2025 9:05:00 PM,3/15/2025,Di,45000,Cy,31000,Bo,19000,Ann,5000|3/21/2025 9:05:00"
    " AM,3/14/2025,Ann,40000,Bo,30000,Cy,20000,Di,10000",
    "a running total beside": "Date,Game,Player,Score,Total|2025-03-14,1,Ann,50,50|,,Bo,10,10|,,Cy,-20,-20|,,Di,-40,-40"
    "|2025-03-15,2,Ann,-45,5|,,Bo,-21,-11|,,Cy,11,-9|,,Di,55,15",
    "final scores and a running total, newest first": "Date,Game,Player,Score,Total|2025-03-15,2,Ann,5000,5|,,Bo,19000,-11"
    "|,,Cy,31000,-9|,,Di,45000,15|2025-03-14,1,Ann,40000,50|,,Bo,30000,10|,,Cy,20000,-20|,,Di,10000,-40",
    "each player's own total": "Date,Ann,Ann total,Bo,Bo total,Cy,Cy total,Di,Di total"
    "|2025-03-14,50,50,10,10,-20,-20,-40,-40|2025-03-15,-45,5,-21,-11,11,-9,55,15",
    "merged over score and total": "Date,Ann,,Bo,,Cy,,Di,|,Score,Total,Score,Total,Score,Total,Score,Total"
    "|2025-03-14,50,50,10,10,-20,-20,-40,-40|2025-03-15,-45,5,-21,-11,11,-9,55,15",
    "rows of chips and money": "日付,回戦,Ann,Bo,Cy,Di|2025/3/14,1,50,10,-20,-40|,チップ,3,-1,-4,2|,収支,2500,500,-1000,-2000"
    "|2025/3/15,決勝,-45,-21,11,55",
    "carried over, void, and a subtotal": "Date,Game,Ann,Bo,Cy,Di,Notes|2025-01-01,,9,-3,-3,-3,Carried over from 2024"
    "|2025-03-14,1,50,10,-20,-40,chips|,VOID,1,2,3,-6,|2025-03-15,2a,-45,-21,11,55,carried over 2 sticks"
    "|2025-03-15,Zwischenstand,5,-11,-9,15,",
    "a void game among pairs": "Date,East,Score,South,Score,West,Score,North,Score,Status|2025-03-14,Ann,50,Bo,10,Cy,-20,Di,-40,ok"
    "|,Ann,1,Bo,2,Cy,3,Di,-6,Void (misdeal)|2025-03-15,Di,55,Cy,11,Bo,-21,Ann,-45,ok",
    "year, month and day apart": "年,月,日,Ann,Bo,Cy,Di|2025,3,14,50,10,-20,-40|,,15,-45,-21,11,55",
    "the year in the title": "2025年 成績|日付,Ann,Bo,Cy,Di|3月14日(金),50,10,-20,-40|15 March,-45,-21,11,55",
    "eras": "日付,Ann,Bo,Cy,Di|令和7年3月14日,50,10,-20,-40|114/3/15,-45,-21,11,55",
}
HEAD = "Date,Ann,Bo,Cy,Di|2025-03-14,50,10,-20,-40|"
PAIRS = "Date,East,Score,South,Score,West,Score,North,Score|2025-03-14,Ann,40000,Bo,30000,Cy,20000,Di,10000|"
REFUSED = {
    HEAD + "2025-03-15,50,10,-20,-41": "row 3: the scores add up to -1",
    HEAD + "2025-03-15,50,10,-20,": r"row 3 \(players: 3\): the scores add up to 40",
    HEAD + "2025-03-15,50,-50,,": "takes 4 players, and that is 2",
    HEAD + "2025-03-15,50,10,#REF!,-40": 'row 3: "#REF!" is not a score',
    HEAD + "2025-02-30,50,10,-20,-40": "row 3: there is no such day",
    HEAD + "2205-03-15,50,10,-20,-40": "future",
    HEAD + "15 March,50,10,-20,-40": 'row 3: "15 March" is not a date with its year',
    HEAD + "2025-03-15,500,10,-20,-490": "row 3: under these rules nobody gains",
    HEAD + "13/3/2025,50,10,-20,-40|3/14/2025,50,10,-20,-40": "row 4",
    HEAD + "1/2/2025,50,10,-20,-40": "ambiguous",
    PAIRS + "2025-03-15,Ann,40000,Bo,30000,Cy,20000,Di,9000": "a column called Sticks",
    PAIRS + "2025-03-15,Ann,40000,Bo,30000,,20000,Di,10000": "row 3: a score has no name",
    PAIRS + "2025-03-15,Ann,,Bo,,Cy,,Di,": "row 3: Ann has no score",
    PAIRS + ",Ann,40000,ANN,30000,Cy,20000,Di,10000": "row 3: Ann is in this game twice",
    "Date,East,South,West,North|2025-03-14,50,10,-20,-40": "no games",
    "Game,Ann,Bo,Cy,Di|1,50,10,-20,-40": "no column of dates",
    "Date,Name,A,B|2025-03-14,Ann,5,9|,Bo,1,2|,Cy,-2,-1|,Di,-4,-10": 'both "C: A" and "D: B"',
    "Date,Game,Name,Score|2025-03-14,1,Ann,3|,,Bo,1|,,Cy,-1|,,Di,-3|,2,Ann,3|,,Bo,2|,,Cy,-1|,,Di,-3": "row 6 to row "
    "9",
    "Date,Game,Name,Score|2025-03-14,1,Ann,3|,,Bo,1|,,Cy,-1|,,Di,-3|,2,,5|,,Bo,2|,,Cy,-1|,,Di,-1": "row 6: a score has n"
    "o",
    "Running totals|" + HEAD: 'row 3: by its title, "Running totals"',
    "Date,Game,Ann,Bo,Cy,Di|2025-03-14,1,50,10,-20,-40|,Bier,3,-1,-1,-1": 'row 3: "Bier" stands where',
    "Date,Al,Be,Ca,Do,Ev|2025-03-01,30,-10,-10,-10,0|,0,24,-8,-8,-8|,5,0,0,-3,-2": r"row 4 \(players: 5\)",
    "2024/2025|Date,Ann,Bo,Cy,Di|14 March,50,10,-20,-40": "not a date with its year",
    "2025|Date,Ann,Bo,Cy,Di|14 Dec,50,10,-20,-40|4 Jan,50,10,-20,-40": "not a date with its year",
    "": "no games",
}


def read(data, rules="riichi", **options):
    data = data.replace("|", "\n").encode() if isinstance(data, str) else data
    return [
        (iso_day(game.played_at), {seat.player.name: seat.points for seat in game.parts[0].seats})
        for game in read_games(data, rule_set(rules), **options).games
    ]


def workbook(**sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file := BytesIO())
    return file.getvalue()


@pytest.mark.parametrize("layout", SAME)
def test_the_same_games_are_read_from_each_layout(layout):
    assert read(SAME[layout]) == WANTED


@pytest.mark.parametrize("sheet", REFUSED)
def test_a_fault_refuses_the_file_by_its_row(sheet):
    with pytest.raises(Refusal, match=REFUSED[sheet]):
        read(sheet)


@pytest.mark.parametrize(
    ("encoding", "headings"),
    [
        ("cp932", "日付,田中,佐藤,鈴木,高橋"),
        ("gbk", "日期,阿松,阿梅,小兰,阿海"),
        ("cp950", "日期,阿松,阿梅,小蘭,阿海"),
        ("cp1252", "Date,Zoë,José,Jörn,Di"),
        ("utf-16", "Date,Zoë,田中,Cy,Di"),
    ],
)
def test_a_file_is_read_as_excel_saves_it_in_each_country(encoding, headings):
    [(_, points)] = read(f"{headings}\r\n2025/3/14,50,10,-20,-40\r\n".encode(encoding))
    assert list(points) == headings.split(",")[1:]


def test_options_settle_what_the_file_does_not_say():
    assert read(HEAD + "1/4/2025,50,10,-20,-40", order=Order.DAY_FIRST)[1][0] == "2025-04-01"
    log = "L1234 | 20:05 | 四般南喰赤－ | Ann(+50.0) Bo(+10.0) Cy(-20.0) Di(-40.0)".encode()
    assert read(log, day=typed_date("2025-03-14")) == WANTED[:1]


def test_a_player_who_always_scores_nothing_played_and_one_may_be_named_like_a_heading():
    sheet = "Date,Max Sum,小林,007,Nan|2025-03-14,5,-5,0,0|,6,-2,-4,0|,1,1,-2,0"
    assert read(sheet, "hong-kong")[2][1] == {"Max Sum": 1, "小林": 1, "007": -2, "Nan": 0}
    assert read("Date,No.,Oka,Chip,周,Uma|2025-03-14,1,40000,30000,20000,10000")[0][1]["周"] == -20000


@pytest.mark.parametrize("name", ["Sum", "Log", "Day", "Chip", "Round", "周"])
def test_a_player_named_like_a_heading_is_read_where_the_scores_need_them(name):
    games = [{"Al": 30, name: 0, "Cy": -10, "Di": -20}, {"Al": -9, name: 27, "Cy": -9, "Di": -9}]
    columns = f"Date,Al,{name},Cy,Di,Winner|2025-03-14,30,0,-10,-20,Al|,-9,27,-9,-9,{name}"
    rows = "Name,Date,Game,Score|" + "|".join(
        f"{who},2025-03-14,{n},{points}" for n, game in enumerate(games) for who, points in game.items()
    )
    for sheet in (columns, rows):
        assert [points for _, points in read(sheet, "hong-kong")] == games


def test_a_sum_of_nothing_is_a_player_only_if_it_evens_the_tables():
    assert read("Date,Al,Sum,Cy,Di,Ed|2025-03-14,3,0,-1,-2,|,-1,,3,-1,-1", "hong-kong")[0][1]["Sum"] == 0
    assert "Sum" not in read("Date,Al,Cy,Di,Sum|2025-03-14,3,-1,-2,0|,-1,3,-2,0", "hong-kong")[0][1]


def test_0_is_for_sitting_out_where_the_rest_fill_the_table():
    sheet = "Date,Al,Be,Ca,Do,Ev|2025-03-01,30,-10,-10,-10,0|,0,24,-8,-8,-8|,5,0,-1,-2,-2"
    assert ["".join(points) for _, points in read(sheet)] == ["AlBeCaDo", "BeCaDoEv", "AlCaDoEv"]


def test_a_forms_timestamps_show_the_order_of_its_dates():
    sheet = "Timestamp,Date of game,Ann,Bo,Cy,Di|3/14/2025 21:05:11,3/2/2025,50,10,-20,-40"
    assert read(sheet)[0][0] == "2025-03-02"


def test_a_tab_of_totals_or_money_is_not_more_games():
    head = ["Date", "Ann", "Bo", "Cy", "Di"]
    played = [head, *([day, *(points[name] // 1000 for name in head[1:])] for day, points in WANTED)]
    other = [head, ["2025-03-31", 10, -22, -18, 30]]
    assert read(workbook(**{"Monthly totals": other, "Cash games": played, "Money owed": other})) == WANTED
    with pytest.raises(Refusal, match="row 2 of Sheet2: this table seems to sum up"):
        read(workbook(Sheet2=other, Games=played))


def test_a_workbook_gives_every_sheets_games_once():
    head, one, two = (
        ["Date", "Ann", "Bo", "Cy", "Di"],
        [datetime(2025, 3, 14), 50, 10, -20, -40],
        ["2025-03-15", -45, -21, 11, 54.99999999999],
    )
    totals = [
        ["Player", "Games", "Total"],
        *([name, 2, points] for name, points in zip(head[1:], (5, -11, -9, 15), strict=True)),
    ]
    assert read(workbook(Standings=totals, New=[head, two], Old=[head, one], All=[head, one, two])) == WANTED
    with pytest.raises(Refusal, match="row 2 of Raw: an earlier sheet"):
        read(workbook(Old=[head, one], Raw=[head, [one[0], 41000, 29000, 20000, 10000]]))


def test_a_file_past_a_limit_is_refused(monkeypatch):
    with ZipFile(bomb := BytesIO(), "w", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(40_000_001))
    monkeypatch.setattr(reader, "MOST_GAMES", 2)
    for data in (bomb.getvalue(), bytes(10_000_001), HEAD + ",1,2,3,-6|,1,2,4,-7"):
        with pytest.raises(Refusal, match="too large"):
            read(data)


@given(
    st.integers(-999_999, 999_999),
    st.sampled_from([",", ".", " ", "\u202f", "'", ""]),
    st.sampled_from("-−▲"),
)
def test_a_number_is_read_however_it_is_grouped_and_signed(number, separator, minus):
    assert read_number(f"{number:+,}".replace(",", separator).replace("-", minus)) == number


@settings(max_examples=150)
@given(st.sampled_from(list(SAME.values())), st.data())
def test_a_damaged_file_is_refused_or_still_balances(sheet, data):
    start = data.draw(st.integers(0, len(sheet)))
    damaged = (
        sheet[:start]
        + data.draw(st.text(',|"-.09e:/(x 年', max_size=3))
        + sheet[start + data.draw(st.integers(0, 9)) :]
    )
    with suppress(Refusal):
        assert all(len(points) in (3, 4) and not sum(points.values()) for _, points in read(damaged))


def test_a_sheet_with_too_many_games_is_refused_before_its_end_is_read(monkeypatch):
    monkeypatch.setattr(reader, "MOST_GAMES", 250)
    monkeypatch.setattr("cogs.sheets.files.PROGRESS_ROWS", 300)
    unreadable = ',"' + "x" * 200_000
    with pytest.raises(Refusal, match="too large"):
        read(HEAD + "2025-03-15,1,2,3,-6|" * 300 + unreadable)
    rows = "".join(
        f"2025-03-15,{n // 4},{'ABCD'[n % 4]},{(n // 4, 2, -2, -(n // 4))[n % 4]}|" for n in range(1000)
    )
    assert len(read("Date,Game,Name,Score|" + rows, "mcr")) == 250


def played(seed, count, names="ABCD"):
    """Riichi results, by player."""
    chance = Random(seed)
    for _ in range(count):
        gains = [uma + chance.randint(-9, 9) for uma in (45, 8, -18)]
        yield dict(zip(chance.sample(names, 4), [*gains, -sum(gains)], strict=True))


def by_column(rows, names="ABCD", a_day=6):
    lines = [
        f"2025-03-{1 + n // a_day:02}," + ",".join(str(row.get(name, "")) for name in names)
        for n, row in enumerate(rows)
    ]
    return ["Date," + ",".join(names), *lines]


def running(games, names="ABCD"):
    totals = dict.fromkeys(names, 0)
    return [totals := {name: totals[name] + game.get(name, 0) for name in names} for game in games]


def doubted(lines):
    return read_games("\n".join(lines).encode(), rule_set("riichi")).maybe_totals


@pytest.mark.parametrize("seed", range(4))
def test_untitled_running_totals_are_doubted_and_the_same_games_are_not(seed):
    games = list(played(seed, 18))
    assert not doubted(by_column(games))
    head, *rows = by_column(totals := running(games))
    assert "running totals" in str(doubted([head, *rows])) and doubted([head, *rows[::-1]])
    assert doubted(by_column([row for start in (0, 6, 12) for row in running(games[start : start + 6])]))
    by_row = [f"2025-03-14,{n},{name},{row[name]}" for n, row in enumerate(totals, 1) for name in row]
    assert doubted(["Date,Game,Name,Score", *by_row])


def test_running_totals_of_more_than_a_table_are_refused_as_such():
    with pytest.raises(Refusal, match=r"from row 2 on, .* running totals"):
        doubted(by_column(running(played(0, 12, "ABCDEF"), "ABCDEF"), "ABCDEF"))
