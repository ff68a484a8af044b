"""Players: identity and names."""
