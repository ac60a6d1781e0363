"""Three ways for mail to come in, and the one pipeline that they feed."""
