"""Tools for authors: building notebooks, copying the course and making the site."""
