"""Live tables: the lock, timers, computer turns, and which message shows what."""
