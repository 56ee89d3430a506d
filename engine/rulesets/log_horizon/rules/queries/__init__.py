"""What is so, and what is legal. Nothing here changes the state."""
