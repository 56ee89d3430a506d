"""Rules text, compiled into effects by clauses that compose."""
