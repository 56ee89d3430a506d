"""What happens: actions, damage, movement and rounds, as steps that can pause for an answer."""
