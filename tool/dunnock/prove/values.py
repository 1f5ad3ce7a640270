"""All operations on symbolic bytes, in one object."""

from dunnock.prove.algebra import Algebra
from dunnock.prove.cones import Renamer
from dunnock.prove.lookups import Lookups
from dunnock.prove.sums import Sums


class Values(Algebra):
    def __init__(self, seed: str = "") -> None:
        """`seed` chooses the fingerprints."""
        super().__init__(seed)
        self.sums = Sums(self, seed)
        self.lookups = Lookups(self)

    def close_specification(self) -> None:
        """From now on new atoms are foreign, and give way to the old where they provably can."""
        self.rename = Renamer(self)
