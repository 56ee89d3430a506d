"""The Log Horizon TRPG."""
