from Crypto.Hash import SHA3_256, SHA3_512, SHAKE128, SHAKE256, keccak

HASHES = {
    "keccak256": lambda message: keccak.new(data=message, digest_bits=256).digest(),
    "keccak512": lambda message: keccak.new(data=message, digest_bits=512).digest(),
    "sha3_256": lambda message: SHA3_256.new(message).digest(),
    "sha3_512": lambda message: SHA3_512.new(message).digest(),
}

XOFS = {
    "shake128": lambda message, length: SHAKE128.new(message).read(length),
    "shake256": lambda message, length: SHAKE256.new(message).read(length),
}
