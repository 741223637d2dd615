"""The demo: the real bot and a real database on simulated Discord, with a page to use them from."""
