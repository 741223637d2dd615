"""People's names in pictures, whose font lacks some scripts."""

from images.layout import legible


def pictured_as(name: str, username: str) -> str:
    """The username, only if it is needed."""
    return "" if legible(name) else username


def pictured_name(name: str, username: str) -> str:
    return legible(name) or username or name
