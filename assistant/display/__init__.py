"""The terminal view and the kitchen display, both drawn from a snapshot."""
