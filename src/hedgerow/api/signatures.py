"""Shows a function's `**options` by name, to `help` and to notebooks."""

import inspect
from collections.abc import Callable
from typing import TypeVar, get_args

Function = TypeVar("Function", bound=Callable[..., object])


def naming_options(function: Function) -> Function:
    """Put the keywords that `**options` unpacks into the function's signature."""
    signature, keyword = inspect.signature(function), inspect.Parameter.KEYWORD_ONLY
    *own, options = signature.parameters.values()
    (keywords,) = get_args(options.annotation)
    added = [
        inspect.Parameter(name, keyword, default=None, annotation=kind.__forward_arg__)
        for name, kind in keywords.__annotations__.items()
        if name not in signature.parameters
    ]
    vars(function)["__signature__"] = signature.replace(parameters=own + added)
    return function
