"""Sentences to intents, and recipe facts to spoken words."""
