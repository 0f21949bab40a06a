"""What every service's process needs: its settings, its log, and a way to start and stop."""
