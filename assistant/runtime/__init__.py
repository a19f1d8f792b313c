"""Everything around the kitchen that touches the real world: the loop, the clock, saved progress and sound."""
