"""The rules in motion: turns, actions, movement and the exchange of blows."""
