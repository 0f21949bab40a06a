"""Every way in which two people come to a game: the queue, invitations and rematches."""
