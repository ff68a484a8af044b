"""A race with connections: sockets, rooms, and the path of a move."""
