from Crypto.Cipher import AES

CIPHERS = dict.fromkeys(
    ["aes128", "aes192", "aes256"], lambda key, block: AES.new(key, AES.MODE_ECB).encrypt(block)
)
