"""The commands of a fight: what they take, who may send them, and what they set going."""
