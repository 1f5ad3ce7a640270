"""What is to be proved of each kind of build: that some calls give what the specification does."""

from dunnock.errors import DunnockError
from dunnock.kinds.base import Driver
from dunnock.kinds.cipher import CipherDriver
from dunnock.kinds.hash import HashDriver
from dunnock.kinds.mode import ModeDriver
from dunnock.prove.claims.base import Claim
from dunnock.prove.claims.ciphers import cipher_claims
from dunnock.prove.claims.hashes import hash_claims
from dunnock.prove.claims.modes import mode_claims

__all__ = ["Claim", "claims_of"]


def claims_of(driver: Driver) -> list[Claim]:
    """The smallest first."""
    if isinstance(driver, CipherDriver):
        return cipher_claims(driver)
    if isinstance(driver, HashDriver):
        return hash_claims(driver)
    if isinstance(driver, ModeDriver):
        return mode_claims(driver)
    raise DunnockError(f"there is nothing to prove of a build of the kind {driver.build.kind!r}")
