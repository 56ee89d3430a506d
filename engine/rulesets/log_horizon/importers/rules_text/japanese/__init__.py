"""The Japanese front end: nouns take case particles, and a verb's frame takes those arguments in any order."""
