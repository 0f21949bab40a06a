"""Making, directing, entering and following tournaments."""
