import pytest

from lettrine.gateway.accounts.device_names import device_name
from lettrine.messages import codes


def test_a_code_can_be_typed_in_any_case_with_any_dashes():
    code = codes.new_code(codes.LONG)

    assert len(codes.bare(code)) == codes.LONG
    assert codes.code_hash(f" {code.lower().replace('-', ' – ')}\n") == codes.code_hash(code)
    assert codes.code_hash(code[:-1]) != codes.code_hash(code)


@pytest.mark.parametrize(
    ("user_agent", "name"),
    [
        ("Mozilla/5.0 (Android 14; Mobile; rv:130.0) Gecko/130.0 Firefox/130.0", "Firefox, Android"),
        ("Mozilla/5.0 (Linux; Android 10; K) Chrome/130.0 Mobile Safari/537.36", "Chrome, Android"),
        (
            "Mozilla/5.0 (iPhone; CPU iPhone OS 17_0 like Mac OS X) Version/17.0 Safari/604.1",
            "Safari, iPhone",
        ),
        ("Mozilla/5.0 (Windows NT 10.0) Chrome/130.0 Safari/537.36 Edg/130.0", "Edge, Windows"),
        ("<script>", ""),
    ],
)
def test_a_device_is_named_in_our_own_words(user_agent, name):
    assert device_name(user_agent) == name
