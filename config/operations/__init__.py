"""Keeping a site running: health checks, metrics, logs, outages and housekeeping."""
