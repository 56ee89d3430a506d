"""The battle map's dialogs, files and picture."""
