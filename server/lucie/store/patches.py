"""Differences between JSON documents, as in RFC 7386: null removes a field, and maps merge.

A node saves only what it changed in a document, so the fields of a later version stay.
"""

from typing import Any, TypeAlias

Document: TypeAlias = dict[str, Any]


def difference(before: Document, after: Document) -> Document:
    patch: Document = dict.fromkeys(name for name in before if name not in after)
    for name, value in after.items():
        if value != (old := before.get(name)):
            patch[name] = (
                difference(old, value) if isinstance(old, dict) and isinstance(value, dict) else value
            )
    return patch


def patched(document: Document, patch: Document) -> Document:
    merged = dict(document)
    for name, value in patch.items():
        if value is None:
            merged.pop(name, None)
        elif isinstance(value, dict) and isinstance(old := merged.get(name), dict):
            merged[name] = patched(old, value)
        else:
            merged[name] = value
    return merged
