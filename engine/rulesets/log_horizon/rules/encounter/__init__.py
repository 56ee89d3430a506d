"""Units and scenes, from their files and back."""
