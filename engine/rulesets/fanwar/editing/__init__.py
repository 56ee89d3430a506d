"""The encounter file, and the commands that edit units, the chart, the decks and the options."""
