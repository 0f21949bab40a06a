"""The records service: the SQL database, which keeps accounts, ratings and every game that is over."""
