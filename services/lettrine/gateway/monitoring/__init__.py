"""Health, metrics, and the heartbeat that lets clocks run."""
