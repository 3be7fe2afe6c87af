"""`llm:MODEL`, the bot that plays and talks through a language model."""
