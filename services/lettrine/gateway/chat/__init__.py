"""What goes on around a game, outside its log: chat, who is connected, and word of a rematch."""
