"""What has been played: players' public profiles, and records in bulk."""
