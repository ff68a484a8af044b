"""The rules of a race: kinds, seats, transitions, ranking, and who may see what. Pure."""
