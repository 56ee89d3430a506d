"""The battle map in the page: its live regions, its dialogs and its picture."""
