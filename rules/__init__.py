"""The games, as a pure library: no Discord, storage, clock or global randomness.

The public API is what this package and each of its subpackages list in `__all__`.
"""

from rules.refusal import Refusal

__all__ = ["Refusal"]
