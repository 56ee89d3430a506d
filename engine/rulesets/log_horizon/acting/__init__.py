"""An action, from what may be declared to its last effect."""
