"""What is kept: the journal of each table, its uploads, and the library."""
