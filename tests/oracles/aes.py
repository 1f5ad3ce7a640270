from Crypto.Cipher import AES

CIPHERS = {"aes128": lambda key, block: AES.new(key, AES.MODE_ECB).encrypt(block)}
