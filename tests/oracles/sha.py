from Crypto.Hash import SHA1, SHA256, SHA512

MODULES = {"sha1": SHA1, "sha256": SHA256, "sha512": SHA512}

HASHES = {
    name: lambda message, module=module: module.new(message).digest()
    for name, module in MODULES.items()
}
