"""What viewers are shown: the live view, offers, cards and sheets."""
