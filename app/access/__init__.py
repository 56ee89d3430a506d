"""From a request to a seat: keys, limits and bodies."""
