"""Older pages of the log, its export, replays, and the chat's dialogs."""
