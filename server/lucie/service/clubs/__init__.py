"""Clubs: who is in them, their races, counting their games, and their page."""
