"""The gateway: HTTP, sockets and limits. It translates and forwards, and decides no rule.

Each folder is a feature, with its routes and its limits. `app.py` gathers the routes.
"""
