"""What every REST route shares: errors, JSON, links and strict serializers."""
