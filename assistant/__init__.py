"""sous: an offline, hands-free cooking assistant."""
