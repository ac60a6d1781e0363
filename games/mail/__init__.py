"""Play by mail: notices out, replies in."""
