"""The print-and-play kit, as a PDF. Nothing here needs a database."""
