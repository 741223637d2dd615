"""Telling errors apart, and logging them safely."""

import logging
import re
import sqlite3
import traceback

import aiohttp
import discord

NETWORK_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)
UPLOAD_REFUSED = (400001, 20009)  # the server's uploads are limited; the reader's content filter


def is_passing(error: Exception) -> bool:
    if isinstance(error, discord.HTTPException):
        return error.status >= 500 or error.status == 429
    return isinstance(error, NETWORK_ERRORS)


def describe(error: BaseException) -> str:
    """For the log. An error's own words may hold a URL with a token, or quote a panel with its tiles."""
    if isinstance(error, discord.HTTPException):
        fields = re.findall(r"^In ([a-z_0-9.]+): ", error.text, re.MULTILINE)
        return f"HTTP {error.status}, Discord code {error.code}" + "".join(f", at {path}" for path in fields)
    if isinstance(error, sqlite3.Error):
        return f"{type(error).__name__}: {error}"
    frames = [] if isinstance(error, NETWORK_ERRORS) else traceback.format_tb(error.__traceback__)
    return "\n".join([type(error).__name__, *frames])


def without_details(record: logging.LogRecord) -> bool:
    """A logging filter, for the errors that discord.py logs by itself."""
    if record.exc_info and (error := record.exc_info[1]):
        record.msg, record.args = f"{record.getMessage()}: {describe(error)}", ()
        record.exc_info = record.exc_text = None
    return True
