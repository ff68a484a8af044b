"""Races that have connections on this node: rooms, their audiences, and moves."""
