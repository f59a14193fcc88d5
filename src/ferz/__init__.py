"""The N-queens toolkit: solve, list, count, check and explain.

`__init__.pyi` lists the whole public interface. Each name is imported when it is first used, so that a program waits
only for what it calls.
"""

import lazy_loader

__version__ = "2.0.0"
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
