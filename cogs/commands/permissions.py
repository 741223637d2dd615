"""Who may do what, and where the bot may host a table."""

import discord

from cogs.store.history import Reader
from cogs.table.state import TableState
from cogs.views.localizer import Markup
from engine.text import Refusal, Text

PERMISSION_NAMES = {
    "view_channel": Text("View Channel"),
    "send_messages": Text("Send Messages"),
    "attach_files": Text("Attach Files"),
    "create_public_threads": Text("Create Public Threads"),
    "send_messages_in_threads": Text("Send Messages in Threads"),
}


def invite_link(application_id: int) -> str:
    permissions = discord.Permissions(**dict.fromkeys(PERMISSION_NAMES, True))
    return discord.utils.oauth_url(application_id, permissions=permissions)


def moderates(interaction: discord.Interaction) -> bool:
    return interaction.permissions.manage_guild or interaction.permissions.manage_messages


def require_moderator(interaction: discord.Interaction) -> None:
    if not moderates(interaction):
        raise Refusal(Text("that takes the Manage Server or Manage Messages permission"))


def is_moderator(interaction: discord.Interaction, table: TableState) -> bool:
    return interaction.channel_id == table.channel_id and moderates(interaction)


def require_owner(interaction: discord.Interaction, owner_id: int) -> None:
    """Checked at every tap too, since a permission can be taken away while a menu is open."""
    if owner_id != interaction.user.id and not (
        owner_id == interaction.guild_id and interaction.permissions.manage_guild
    ):
        raise Refusal(Text("that takes the Manage Server permission"))


def parent_of(channel: object) -> int | None:
    """Whoever can read a channel can read its public threads."""
    return channel.parent_id if isinstance(channel, discord.Thread) and not channel.is_private() else None


def reader_of(interaction: discord.Interaction) -> Reader:
    guild, member = interaction.guild, interaction.user
    assert guild and isinstance(member, discord.Member)
    seen = {channel.id: channel.permissions_for(member).view_channel for channel in guild.channels}
    for thread in guild.threads:
        if thread.parent:
            allowed = thread.permissions_for(member)
            seen[thread.id] = allowed.view_channel and (allowed.manage_threads or not thread.is_private())
    seen[interaction.channel_id or 0] = True
    return Reader(guild.id, member.id, seen, sees_the_rest=interaction.permissions.manage_guild)


def require_channel(channel: object, allowed: list[int]) -> None:
    if not isinstance(channel, discord.abc.GuildChannel | discord.Thread):
        return
    here = channel.parent_id if isinstance(channel, discord.Thread) else channel.id
    # A channel that has been deleted must not leave a server with nowhere to play.
    allowed = [channel_id for channel_id in allowed if channel.guild.get_channel(channel_id)]
    if allowed and here not in allowed:
        channels = [Markup(f"<#{each}>") for each in allowed]
        raise Refusal(Text("this server's tables are in {channels}", channels=channels))


def require_bot_member(interaction: discord.Interaction) -> None:
    """Discord's own Add App link can install the commands and leave out the bot."""
    if interaction.guild_id and not interaction.client.get_guild(interaction.guild_id):
        raise Refusal(
            Text(
                "only my commands were added to this server, not the bot itself. "
                "Someone with Manage Server can add it with this link: {link}",
                link=Markup(f"<{invite_link(interaction.application_id)}>"),
            )
        )


def require_posting(interaction: discord.Interaction) -> None:
    in_thread = isinstance(interaction.channel, discord.Thread)
    require_bot_permissions(interaction, "send_messages_in_threads" if in_thread else "send_messages")


def require_bot_permissions(interaction: discord.Interaction, *permissions: str) -> None:
    needed = ("view_channel", "attach_files", *permissions) if interaction.guild_id else ()
    missing = [PERMISSION_NAMES[name] for name in needed if not getattr(interaction.app_permissions, name)]
    if missing:
        raise Refusal(Text("to post here I need these permissions: {missing}", missing=missing))
