"""The parts of `understand`: from text to words, spans, a matching wording, and its details."""
