"""A player's channel: one socket that follows all of their games and invitations."""
