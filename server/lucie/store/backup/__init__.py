"""Backups: the file, taking and restoring one, and saving the store in the process."""
