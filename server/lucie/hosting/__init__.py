"""Running a server: its sockets, workers, managed Redis and data folder."""
