"""One fair use of each command, so that a test can cover them all and notice a new one."""

from engine.rules import rule_set

HAND = rule_set().example
_OPTIONS = {
    "discard": {"tile": "1m"},
    "declare": {"choice": "riichi 1m"},
    "score": {"hand": HAND},
    "season start": {"name": "Spring"},
    "record pad": {"east": "Li", "south": "Wu", "west": "Xu", "north": "Ma"},
    "record scores": {"east": "Li 6", "south": "Wu -1", "west": "Xu -2", "north": "Ma -3"},
}


def every_command(bot):
    """Each slash command's full name, with options that it accepts."""
    commands = [each for each in bot.tree.walk_commands() if not hasattr(each, "commands")]
    return {command.qualified_name: _OPTIONS.get(command.qualified_name, {}) for command in commands}
