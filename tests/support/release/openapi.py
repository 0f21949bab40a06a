"""What in an OpenAPI document would break a program that was written for an older one."""

LOWER_BOUNDS = ("minimum", "exclusiveMinimum", "minLength", "minItems")
UPPER_BOUNDS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems")


def openapi_breaks(old, new):
    """Return a sentence for each. Additions are allowed, unless a request must have them."""
    comparison = _Comparison(old, new)
    found = [f"the schema {name} is gone" for name in _schemas(old) if name not in _schemas(new)]
    for path, operations in old["paths"].items():
        for method, operation in operations.items():
            where = f"{method.upper()} {path}"
            if current := new["paths"].get(path, {}).get(method):
                found += comparison.operation(operation, current, where)
            else:
                found.append(f"{where} is gone")
    return found


class _Comparison:
    def __init__(self, old, new):
        self._old, self._new = _schemas(old), _schemas(new)
        self._compared = set()

    def operation(self, old, new, where):
        if old.get("operationId") != new.get("operationId"):
            yield f"{where} is no longer named {old.get('operationId')}"
        yield from self._fields(_parameters(old), _parameters(new), where, sent=True)
        before, after = old.get("requestBody", {}), new.get("requestBody", {})
        if after.get("required") and not before.get("required"):
            yield f"{where} now requires a body"
        yield from self._content(before, after, f"{where} body", sent=True)
        for status, answer in old["responses"].items():
            if status in new["responses"]:
                yield from self._content(answer, new["responses"][status], f"{where} {status}", sent=False)
            else:
                yield f"{where} {status} is gone"

    def _content(self, old, new, where, sent):
        for media, content in old.get("content", {}).items():
            if (current := new.get("content", {}).get(media)) is None:
                yield f"{where} is no longer {media}"
            else:
                yield from self._schema(content.get("schema", {}), current.get("schema", {}), where, sent)

    def _schema(self, old, new, where, sent):
        """`sent` is true for what a program sends, and false for what it reads."""
        before, after = _alternatives(old, self._old), _alternatives(new, self._new)
        for kind, (name, schema) in before.items():
            if kind not in after:
                # An answer may stop being null, and a request may come to take any number.
                if not (kind == "integer" and "number" in after if sent else kind == "null"):
                    yield f"{where} can no longer be {kind}"
            elif name is None or (name, after[kind][0], sent) not in self._compared:
                self._compared.add((name, after[kind][0], sent))
                yield from self._alternative(schema, after[kind][1], name or where, sent)
        if not sent:
            # Programs are told to ignore events of a type that they do not know.
            yield from (
                f"{where} can now be {kind}" for kind in after if kind not in before and ":" not in kind
            )

    def _alternative(self, old, new, where, sent):
        if values := _values(new):
            yield from (f"{where} can no longer be {each!r}" for each in _values(old) if each not in values)
        if sent:
            yield from (f"{where} has a stricter {limit}" for limit in _stricter(old, new))
            if "default" in old and old["default"] != new.get("default"):
                yield f"{where} has another default"
        yield from self._fields(old, new, where, sent)
        for part in ("items", "additionalProperties"):
            if isinstance(old.get(part), dict):
                yield from self._schema(old[part], new.get(part) or {}, f"{where}[]", sent)

    def _fields(self, old, new, where, sent):
        for name, schema in old.get("properties", {}).items():
            if name in new.get("properties", {}):
                yield from self._schema(schema, new["properties"][name], f"{where}.{name}", sent)
            else:
                yield f"{where}.{name} is gone"
        before, after = set(old.get("required", ())), set(new.get("required", ()))
        if sent:
            yield from (f"{where}.{name} is now required" for name in sorted(after - before))
        else:
            optional = (before - after) & set(new.get("properties", ()))
            yield from (f"{where}.{name} can now be missing" for name in sorted(optional))


def _schemas(document):
    return document["components"]["schemas"]


def _parameters(operation):
    """Return them as the fields of one object."""
    named = {f"{each['in']}.{each['name']}": each for each in operation.get("parameters", ())}
    return {
        "properties": {name: each["schema"] for name, each in named.items()},
        "required": [name for name, each in named.items() if each.get("required")],
    }


def _alternatives(schema, schemas, name=None):
    """Return `(name, schema)` for each kind of value: a JSON type, or `object:TAG` in a tagged union."""
    beside = {key: value for key, value in schema.items() if key not in ("$ref", "oneOf", "anyOf")}
    if "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        return _alternatives(schemas[name] | beside, schemas, name)
    if union := schema.get("oneOf") or schema.get("anyOf"):
        return {
            kind: found for each in union for kind, found in _alternatives(each | beside, schemas).items()
        }
    kinds = schema.get("type", "anything")
    tags = _values(schema.get("properties", {}).get("type", {}))
    if len(tags) == 1:
        return {f"object:{tags[0]}": (name, schema)}
    return dict.fromkeys(kinds if isinstance(kinds, list) else [kinds], (name, schema))


def _values(schema):
    return [schema["const"]] if "const" in schema else schema.get("enum", [])


def _stricter(old, new):
    yield from (key for key in LOWER_BOUNDS if key in new and (key not in old or new[key] > old[key]))
    yield from (key for key in UPPER_BOUNDS if key in new and (key not in old or new[key] < old[key]))
    if new.get("pattern") not in (None, old.get("pattern")):
        yield "pattern"
    if _values(new) and not _values(old):
        yield "enum"
