"""Races, moves, results and records in Redis."""
