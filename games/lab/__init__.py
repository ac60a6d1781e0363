"""The balance lab behind `spyhop simulate`. No Django."""
