"""The modes by pycryptodome, over AES unless another of its ciphers is given."""

from Crypto.Cipher import AES
from Crypto.Hash import CMAC
from Crypto.Util.Padding import pad


def ctr(key, counter, data, cipher=AES):
    return cipher.new(key, cipher.MODE_CTR, nonce=b"", initial_value=counter).encrypt(data)


def cbc(key, iv, data, cipher=AES, *, pads=False):
    return cipher.new(key, cipher.MODE_CBC, iv).encrypt(pad(data, len(iv)) if pads else data)


def cmac(key, message, cipher=AES):
    return CMAC.new(key, message, cipher).digest()


def seal(mode, envelope, message):
    """The ciphertext, then the tag, by `ccm` or `gcm`."""
    number = {"ccm": AES.MODE_CCM, "gcm": AES.MODE_GCM}[mode]
    sealer = AES.new(envelope.key, number, nonce=envelope.nonce, mac_len=envelope.tag_bytes)
    return b"".join(sealer.update(envelope.aad).encrypt_and_digest(message))


def mac(mode, key, nonce, message):
    """By `cmac` or `gmac`."""
    if mode == "cmac":
        return cmac(key, message)
    return AES.new(key, AES.MODE_GCM, nonce=nonce).update(message).digest()
