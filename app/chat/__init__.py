"""The log and the chat in the page."""
