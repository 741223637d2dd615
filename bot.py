"""Mahjong for Discord: the settings, the bot, and the program's entry."""

import os
import sys
from pathlib import Path
from random import Random, SystemRandom
from typing import TYPE_CHECKING

from dotenv import load_dotenv

# The process that draws pictures imports this file too, and would carry all of discord.py for nothing.
if TYPE_CHECKING:
    from cogs.client import MahjongBot
    from cogs.hosting.services import Options


def create_bot(
    database: Path, *, chance: Random | None = None, options: "Options | None" = None
) -> "MahjongBot":
    """The bot, not yet connected."""
    from cogs.client import MahjongBot
    from cogs.hosting.services import Options

    return MahjongBot(database, chance or SystemRandom(), options or Options())


def main() -> None:
    sys.path.insert(0, str(Path(__file__).parent))  # installed, the three folders are inside one package
    from cogs import console

    # Notepad may begin the file with a byte-order mark.
    load_dotenv(Path.cwd() / ".env", encoding="utf-8-sig")
    token = os.environ.get("DISCORD_TOKEN", "").strip()
    database = Path(os.environ.get("MAHJONG_DB", "").strip() or "mahjong.db")
    max_tables = os.environ.get("MAHJONG_MAX_TABLES", "").strip()
    sys.exit(console.main(sys.argv[1:], create_bot, token, database, max_tables))


if __name__ == "__main__":
    main()
