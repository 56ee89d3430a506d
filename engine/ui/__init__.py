"""The types that a view is made of. All are frozen and hashable, so the app can push only what changed."""
