"""The server's own pages, and the client's files."""
