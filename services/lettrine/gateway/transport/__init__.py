"""What every feature needs of HTTP and sockets: bodies, errors, rates and connections."""
