"""Sound devices, speech detection, recognisers, voices and their model files."""
