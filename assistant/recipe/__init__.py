"""The recipe model, the scanner that fills it, and one reader per format."""
