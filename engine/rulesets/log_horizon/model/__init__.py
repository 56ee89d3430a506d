"""The nouns of the book as data, and how files spell them. Nothing here rolls a die."""
