"""Items and gold: finding, sharing out, buying, selling and crafting."""
