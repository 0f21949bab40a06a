import time


def wait_for(condition, what, seconds=30):
    """Return the first true value of `condition()`."""
    began = time.monotonic()
    while not (value := condition()):
        if (waited := time.monotonic() - began) > seconds:
            raise TimeoutError(f"still waiting for {what} after {seconds} s")
        # Asking costs CPU on both sides, so a long wait asks less often.
        time.sleep(min(0.02 + waited / 10, 0.1))
    return value
