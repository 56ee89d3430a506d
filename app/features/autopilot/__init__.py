"""The autopilot as people meet it: plans, its settings, and solo tables."""
