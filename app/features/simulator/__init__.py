"""Trying a fight: a scene fought many times in worker processes, for the GM."""
