"""The queue, invitations and rematches."""
