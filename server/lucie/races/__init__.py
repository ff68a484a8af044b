"""Races: the lobby, the path of a move, bots and ghosts, series, results and each player's record."""
