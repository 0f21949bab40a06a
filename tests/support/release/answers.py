"""Comparing what a server answers with what a release did."""


def answer_to(caller, path):
    """Return the body of a GET: parsed if it is JSON, and otherwise, like a log, as text."""
    answer = caller.insist("GET", path)
    if not answer.is_success:
        return {"status": answer.status_code, "body": answer.text}
    is_json = answer.headers["content-type"].partition(";")[0] == "application/json"
    return answer.json() if is_json else answer.text


def differences(old, new, where=""):
    """Yield each way in which `new` says less than `old`, or something else. It may have more fields."""
    if isinstance(old, dict) and isinstance(new, dict):
        for name, value in old.items():
            if name in new:
                yield from differences(value, new[name], f"{where}.{name}")
            else:
                yield f"{where}.{name} is gone"
    elif isinstance(old, list) and isinstance(new, list):
        if len(old) != len(new):
            yield f"{where} had {len(old)} items, and has {len(new)}"
        for index, pair in enumerate(zip(old, new, strict=False)):
            yield from differences(*pair, f"{where}[{index}]")
    elif not _same(old, new, where):
        yield f"{where} was {old!r}, and is {new!r}"


def _same(old, new, where):
    if where.endswith(".deviation") and _shows_the_present(where) and isinstance(new, float):
        # An idle hour adds under 0.005, which can still change how it is rounded.
        return 0 <= new - old < 0.011
    return old == new and isinstance(old, bool) == isinstance(new, bool)


def _shows_the_present(where):
    """Tell a profile or a leaderboard, whose deviations grow, from a chart or a past game."""
    path = where.partition(".")[0]
    return path.startswith("/leaderboards/") or (path.startswith("/players/") and path.count("/") == 2)
