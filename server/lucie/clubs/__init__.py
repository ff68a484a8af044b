"""A club is a permanent place for a group: who runs it, and the standings of its games. Pure."""
