"""Tables in memory, and the sockets that watch them."""
