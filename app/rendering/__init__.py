"""From a table to what one seat is sent: HTML regions, the log, and JSON."""
