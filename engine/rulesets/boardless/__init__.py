"""What the rulesets without a map have in common: a roster of units, and dice written as 2d6+3."""
