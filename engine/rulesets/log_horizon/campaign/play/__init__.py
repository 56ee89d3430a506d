"""The flow of a game, and what the GM asks of the party outside a fight."""
