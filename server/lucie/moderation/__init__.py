"""The operator's routes and commands."""
