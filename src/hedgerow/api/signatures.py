"""Shows a function's `**options` by name, to `help` and to notebooks."""

import inspect
from collections.abc import Callable, Iterable
from typing import TypeVar

from hedgerow.support.options import Option

Function = TypeVar("Function", bound=Callable[..., object])


def taking(options: Iterable[Option]) -> Callable[[Function], Function]:
    def name_them(function: Function) -> Function:
        signature, keyword = inspect.signature(function), inspect.Parameter.KEYWORD_ONLY
        own = [one for one in signature.parameters.values() if one.kind != one.VAR_KEYWORD]
        added = [
            inspect.Parameter(option.name, keyword, default=None, annotation=option.annotation)
            for option in options
            if option.name not in signature.parameters
        ]
        vars(function)["__signature__"] = signature.replace(parameters=own + added)
        return function

    return name_them
