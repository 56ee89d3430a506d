"""The GM's editors, and the tray."""
