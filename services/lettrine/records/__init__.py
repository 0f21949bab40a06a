"""The records service: the SQL database, which keeps every game that is over."""
