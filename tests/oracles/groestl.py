from groestlcoin_hash2.groestl import groestl

HASHES = {
    "groestl256": lambda message: bytes(groestl(256).digest(message)),
    "groestl512": lambda message: bytes(groestl(512).digest(message)),
}
