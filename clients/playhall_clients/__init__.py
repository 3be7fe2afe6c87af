"""The clients: an asyncio connection for Python programs, and the terminal client."""
