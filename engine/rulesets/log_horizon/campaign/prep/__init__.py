"""The GM's preparation: enemies, the encounter budget and the library."""
