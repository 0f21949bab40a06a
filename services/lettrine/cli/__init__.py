"""The `lettrine` command. Commands import what they need when they run, to start quickly."""
