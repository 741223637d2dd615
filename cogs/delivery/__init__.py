"""Turns a wanted screen into requests to Discord."""
