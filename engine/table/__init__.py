"""What every game shares: seats, scenes, undo and the GM's hand on the dice."""
