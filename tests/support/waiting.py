import time


def wait_for(condition, what, seconds=30):
    """Return the first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"still waiting for {what} after {seconds} s")
        time.sleep(0.02)
    return value
