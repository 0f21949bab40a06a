"""The public routes, a file a feature."""
