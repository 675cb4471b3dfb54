"""The soup search: runs random soups to their end, and counts what they leave."""
