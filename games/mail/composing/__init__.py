"""What our mail says, and its two forms."""
