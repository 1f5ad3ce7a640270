import skein

HASHES = {
    "skein256": lambda message: skein.skein256(message).digest(),
    "skein512": lambda message: skein.skein512(message).digest(),
}
