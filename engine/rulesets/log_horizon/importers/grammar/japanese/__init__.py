"""The official database's Japanese."""
