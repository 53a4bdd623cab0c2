"""What the site adds to Sphinx: a deck beside each lesson, and no link to a page that is absent."""

from collections.abc import Iterator
from typing import Any

from docutils import nodes
from sphinx.addnodes import pending_xref
from sphinx.application import Sphinx
from sphinx.util import logging

_FOLDERS = {"../exercises": "exercises", "../notebooks": "index"}  # the page that lists each


def _mend_links(app: Sphinx, tree: nodes.document) -> None:
    """Leave the words of a link to something unpublished, such as a solution, as plain text."""
    page, absent = app.env.docname, set()
    for link in [link for link in tree.findall(pending_xref) if link["reftype"] == "myst"]:
        if listing := _FOLDERS.get(link["reftarget"].rstrip("/")):
            link.attributes.update(refdomain="doc", reftarget=listing, reftargetid=None)
        elif link.get("refdomain") != "doc" or link["reftarget"] not in app.env.found_docs:
            absent.add(link["reftarget"])
            link.replace_self(nodes.inline("", "", *link[0].children))
    # The reference pages cover the whole course, and may be used with a part of it.
    if absent and not page.startswith("docs/"):
        names = ", ".join(sorted(absent))
        logging.getLogger(__name__).warning(f"{page}: not on the site, so left unlinked: {names}")


def setup(app: Sphinx) -> None:
    """Connect to Sphinx's events."""
    lessons: dict[str, dict[str, str]] = {}

    def keep(_app: Sphinx, page: str, _template: str, context: dict[str, Any], _tree: Any) -> None:
        if page.startswith("notebooks/") and not page.endswith(".slides"):
            lessons[page] = {"lesson": page, "title": context["title"], "body": context["body"]}

    def decks(_app: Sphinx) -> Iterator[tuple[str, dict[str, str], str]]:
        # In the lesson's own folder, every relative link in its body still holds.
        return ((f"{page}.slides", context, "deck.html") for page, context in lessons.items())

    app.connect("doctree-read", _mend_links)
    app.connect("html-page-context", keep)
    app.connect("html-collect-pages", decks)
