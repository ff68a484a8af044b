"""A round is one deal that each player plays once, on their own clock. Pure."""
