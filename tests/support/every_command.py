"""One fair use of each command, so that a test can cover them all and notice a new one."""

from engine.rules import rule_set

HAND = rule_set().example
_OPTIONS = {
    "discard": {"tile": "1m"},
    "declare": {"choice": "riichi 1m"},
    "score": {"hand": HAND},
    "season start": {"name": "Spring"},
    "import": {"file": ("games.csv", b"Date,Li,Wu,Xu,Ma\n2025-03-14,6,-1,-2,-3")},
    "guest unlink": {"guest": "Li"},
    "guest rename": {"guest": "Li", "name": "Lee"},
    "guest remove": {"guest": "Lee"},
    "tournament create": {"name": "Open", "online": False},
    "tournament penalty": {"player": "Li", "points": "10", "reason": "late"},
    "record pad": {"east": "Li", "south": "Wu", "west": "Xu", "north": "Ma"},
    "record scores": {"east": "Li 6", "south": "Wu -1", "west": "Xu -2", "north": "Ma -3"},
}


def every_command(bot, member=None):
    """Each slash command's full name, with options that it accepts. Some need simcord, and a `member`."""
    commands = [each for each in bot.tree.walk_commands() if not hasattr(each, "commands")]
    options = _OPTIONS | {"guest link": {"guest": "Li", "member": member}}
    return {
        command.qualified_name: options.get(command.qualified_name, {})
        for command in commands
        if member or command.qualified_name not in ("guest link", "import")
    }
