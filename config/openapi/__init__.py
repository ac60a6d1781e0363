"""What the OpenAPI description says of every operation: its name, errors and example."""
