"""The autopilot. It scores what can be done by what the effects do, and gives the commands that a player would."""
