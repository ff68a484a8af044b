"""The store in the process, for a machine without Redis: fakeredis, with every write on disk in SQLite."""
