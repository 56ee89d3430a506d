"""Other tools' files, read as this game's records."""
