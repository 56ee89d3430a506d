"""Pictures and music that a table was given, kept in the database."""
