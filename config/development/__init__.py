"""What `spyhop dev` adds to the service: reloading, tracebacks, and a guard for them."""
