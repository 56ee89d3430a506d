"""The rules: no clock, database, web or global randomness."""
