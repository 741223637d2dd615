"""`backup`: copies the database, even while the bot is running."""

import sqlite3
from argparse import ArgumentParser
from pathlib import Path

from cogs.console.run import located
from cogs.store.database import back_up
from engine.text import Refusal, Text


def add_to(parser: ArgumentParser, database: Path) -> None:
    parser.add_argument(
        "file", type=Path, metavar="FILE", help="where to put the copy; it must not exist yet"
    )
    parser.set_defaults(command=lambda options: _backup(located(database), options.file))


def _backup(database: Path, target: Path) -> int:
    if not database.exists():
        raise Refusal(Text("There is no database at {path}; MAHJONG_DB says where it is", path=str(database)))
    if target.exists():
        raise Refusal(Text("{path} already exists; choose another name", path=str(target)))
    try:
        back_up(database, target)
    except sqlite3.Error as error:
        raise Refusal(Text("Could not copy {path}: {why}", path=str(database), why=str(error))) from None
    print(f"Copied {database} to {target}")
    return 0
