"""Tables in memory, and wake-ups between processes."""
