"""Black-on-white pages to print."""
