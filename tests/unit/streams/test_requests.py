"""A request's class names its service and its reply."""

from collections import Counter
from importlib import import_module
from pkgutil import iter_modules

import msgspec

from lettrine import messages
from lettrine.messages.game import ShowGame
from lettrine.messages.views import View
from lettrine.request import Request


def test_a_request_names_its_service_and_its_reply():
    assert (ShowGame.service, ShowGame.reply_type()) == ("game", View)


def test_every_reply_can_be_decoded_and_no_service_has_two_requests_with_one_tag():
    for module in iter_modules(messages.__path__):
        import_module(f"lettrine.messages.{module.name}")
    requests = [each for of_service in Request.__subclasses__() for each in of_service.__subclasses__()]

    for request in requests:
        msgspec.json.Decoder(request.reply_type())
    tags = Counter((request.service, request.__struct_config__.tag) for request in requests)
    assert (len(tags) > 50, max(tags.values())) == (True, 1)
