"""The rules of a fight, one file for each noun of the book."""
