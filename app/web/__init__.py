"""From views to HTML, and from requests to seats."""
