"""`lettrine backup` and `lettrine restore`, and the backups that are made on a schedule."""
