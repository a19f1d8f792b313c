"""One reader for each format other than plain text. They take text or bytes, and open nothing."""
