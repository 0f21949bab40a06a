"""The gateway: HTTP, WebSockets, pages and limits. It holds no game state."""
