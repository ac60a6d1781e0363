"""From the bytes of a mail to what its writer asked for. No Django."""
