"""A hand as text in, and an answer out."""
