"""Rounds: those that players make, the daily, and the attempts, entries and leaderboards of both."""
