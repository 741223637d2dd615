"""The terminal commands."""

import sys
from argparse import ArgumentParser
from io import TextIOWrapper
from pathlib import Path

from cogs.console import backup, demo, doctor, replay, run, score, selfplay
from cogs.console.run import CreateBot, located
from engine.text import Refusal


def main(
    arguments: list[str], create_bot: CreateBot, token: str, database: Path, max_tables: str = ""
) -> int:
    parser = ArgumentParser(
        prog="mahjong-bot", description="Mahjong for Discord. With no command, runs the bot."
    )
    parser.set_defaults(command=lambda options: run.run(create_bot, token, located(database), max_tables))
    commands = parser.add_subparsers(title="commands")
    demo.add_to(commands.add_parser("demo", help="play in the browser, with no token"), create_bot)
    doctor.add_to(commands.add_parser("doctor", help="check the set-up on Discord"), token)
    score.add_to(commands.add_parser("score", help="score a hand, or one on each line of standard input"))
    selfplay.add_to(commands.add_parser("selfplay", help="let computer players play"))
    replay.add_to(commands.add_parser("replay", help="check game records against the rules"))
    backup.add_to(commands.add_parser("backup", help="copy the live database"), database)
    options = parser.parse_args(arguments)
    for stream, encoding in ((sys.stdin, "utf-8-sig"), (sys.stdout, "utf-8")):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding=encoding, errors="replace", newline=None, line_buffering=True)
    try:
        return int(options.command(options))
    except (Refusal, OSError) as error:
        print(error, file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
