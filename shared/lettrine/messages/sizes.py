"""The sizes that the gateway enforces and the pages state."""

MIN_PASSWORD = 8
MAX_PASSWORD = 256
MAX_UPLOAD_BYTES = 1024 * 1024
