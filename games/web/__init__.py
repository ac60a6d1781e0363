"""The site's pages. A view reads a request, calls one service, and renders a typed context."""
