from cryptography.hazmat.decrepit.ciphers.algorithms import Camellia
from cryptography.hazmat.primitives.ciphers import Cipher, modes


def encrypt(key, block):
    return Cipher(Camellia(key), modes.ECB()).encryptor().update(block)


CIPHERS = {"camellia128": encrypt}
