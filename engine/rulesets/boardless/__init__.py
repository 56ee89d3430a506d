"""What the rulesets without a map have in common. It lies below both."""
