"""The Redis plumbing, written once for all services."""
