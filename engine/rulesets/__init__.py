"""The games. Only `engine.core.registry` loads one."""
