"""Let the solution work with a learner's answer that is in another process."""

import pickle
from base64 import b64encode
from collections.abc import Callable
from typing import Any

from mlcourse.grading.questions.outcomes import Outcome
from mlcourse.grading.questions.probes import Reach, Route
from mlcourse.grading.questions.values import is_data, restore

#: Runs a probe on the answer with this name.
Ask = Callable[[str, Reach], Outcome]


def borrow(ask: Ask, name: str, route: Route = ()) -> Any:
    """Return a copy of what is at the end of a route, or a stand-in if that is not data."""
    outcome = ask(name, Reach(route))
    if outcome.error == AttributeError.__name__:  # so that getattr and hasattr work
        raise AttributeError(f"{name} has no such attribute")
    if outcome.error:
        raise RuntimeError(f"{name} raised {outcome.error}")
    return restore(outcome.value) if is_data(outcome.value) else _StandIn(ask, name, route)


def _packed(*arguments: Any, **keywords: Any) -> str:
    return b64encode(pickle.dumps((arguments, keywords))).decode()


class _StandIn:
    """Passes calls, attributes and items on to a function or a model."""

    def __init__(self, ask: Ask, name: str, route: Route) -> None:
        self._go_on = lambda how, what: borrow(ask, name, (*route, (how, what)))

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        return self._go_on("call", _packed(*arguments, **keywords))

    def __getitem__(self, key: Any) -> Any:
        return self._go_on("item", _packed(key))

    def __getattr__(self, attribute: str) -> Any:
        if attribute.startswith("_"):
            raise AttributeError(attribute)
        return self._go_on("attribute", attribute)
