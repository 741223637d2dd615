"""The shape of the engine's code."""

import importlib
import pkgutil

import engine


def chain(sort):
    """The longest line of the engine's own classes that ends in this one."""
    bases = [base for base in sort.__bases__ if base.__module__.startswith("engine.")]
    return [*max(map(chain, bases), key=len, default=[]), sort.__name__]


def test_no_class_chain_is_deeper_than_three():
    modules = [
        importlib.import_module(each.name) for each in pkgutil.walk_packages(engine.__path__, "engine.")
    ]
    classes = [each for module in modules for each in vars(module).values() if isinstance(each, type)]
    chains = list(map(chain, classes))
    assert ["RuleSet", "FuGame", "Ningbo"] in chains
    assert [each for each in chains if len(each) > 3] == []
