"""The GM's preparation: enemies, and the encounter budget."""
