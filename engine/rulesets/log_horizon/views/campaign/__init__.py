"""The dialogs and buttons between the fights."""
