"""Backups: the file, and taking and restoring one."""
