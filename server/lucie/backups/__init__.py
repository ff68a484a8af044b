"""Backups that the server takes by itself: one each day, and one before an upgrade of the store's format."""

from .automatic import AutomaticBackups
from .folder import BackupFolder

__all__ = ["AutomaticBackups", "BackupFolder"]
