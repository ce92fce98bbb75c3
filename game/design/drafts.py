"""Reading a draft in a worker, which is sent the same one many times."""

from cachetools import LRUCache, cached

from game.content.draft import Draft


def _identity(draft: Draft) -> tuple[str, str, str]:
    """Equal for drafts that give the same level."""
    return draft.text, draft.file, repr(draft.rules.source)


@cached(LRUCache(1), key=_identity)
def remembered(draft: Draft) -> Draft:
    """The last one that was its equal, which has been read by now."""
    return draft
