"""The editors' forms: what each asks, and how the answers become a document."""
