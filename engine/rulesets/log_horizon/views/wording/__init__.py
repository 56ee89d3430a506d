"""Skills, items and props in words that can be translated."""
