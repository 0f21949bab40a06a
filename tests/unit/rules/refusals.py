from contextlib import contextmanager

import pytest

from lettrine.errors import Refused


@contextmanager
def refused(code):
    """Expect the block to be refused with `code` and a sentence."""
    with pytest.raises(Refused) as caught:
        yield caught
    assert caught.value.code == code
    assert caught.value.detail.endswith(".")
