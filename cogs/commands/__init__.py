"""One thin cog for each group of commands, their base and permissions."""
