"""What a title must supply, and the types that it supplies it in. Start with `title.py`."""
