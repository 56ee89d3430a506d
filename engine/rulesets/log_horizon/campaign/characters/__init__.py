"""Making characters, and carrying them from rank to rank and from table to table."""
