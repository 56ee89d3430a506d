"""The server: command line, storage, seats, live sockets and pages."""
