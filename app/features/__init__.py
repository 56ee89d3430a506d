"""The dialogs and routes of each part of the table's page."""
