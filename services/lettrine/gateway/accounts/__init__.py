"""Who is calling: guests, accounts, tokens, passwords and blocks."""
