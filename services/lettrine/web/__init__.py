"""The web client. Pages are shells that hold no game state: their scripts talk to the API."""
