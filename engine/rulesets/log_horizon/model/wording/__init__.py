"""The notation in each viewer's language, as far as the log and refusals need it."""
