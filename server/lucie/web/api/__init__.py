"""The HTTP routes that answer in JSON."""
