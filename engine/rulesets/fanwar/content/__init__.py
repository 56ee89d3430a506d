"""Our own chart, cards, tray of units and demo."""
