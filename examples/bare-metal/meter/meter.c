/* The two frames of a utility meter, in plain C99 with no C library: it runs on RL78, on AVR and
 * on a PC. main() builds one of each from example values, and returns 0 if both are as expected. */
#include <dunnock.h>

enum { MIC_BYTES = 4, DLMS_NONCE_BYTES = 12, DLMS_TAG_BYTES = 12, DLMS_AAD_BYTES = 17 };

/* LoRaWAN 1.0: encrypts the payload that follows the header in `frame`, and appends the MIC.
 * `a1` and `b0` are the blocks of those names in the specification. */
dnk_status lorawan_protect(uint8_t *frame, size_t header_length, size_t payload_length,
                           const uint8_t application_key[16], const uint8_t a1[16],
                           const uint8_t network_key[16], const uint8_t b0[16])
{
    dnk_aes128_key key;
    dnk_cmac_ctx mac;
    uint8_t *payload = frame + header_length;

    dnk_aes128_init(&key, application_key);
    dnk_ctr(dnk_aes128_cipher(&key), payload, a1, payload, payload_length);

    dnk_aes128_init(&key, network_key);
    dnk_cmac_init(&mac, dnk_aes128_cipher(&key));
    dnk_cmac_update(&mac, b0, 16);
    dnk_cmac_update(&mac, frame, header_length + payload_length);
    dnk_status status = dnk_cmac_final(&mac, payload + payload_length, MIC_BYTES);
    dnk_wipe(&key, sizeof key);
    return status;
}

/* DLMS security suite 0: encrypts `apdu` in place, and appends the tag. The nonce is the system
 * title and the invocation counter; `aad` is the security control byte and the authentication key. */
dnk_status dlms_protect(uint8_t *apdu, size_t length, const uint8_t encryption_key[16],
                        const uint8_t nonce[DLMS_NONCE_BYTES], const uint8_t aad[DLMS_AAD_BYTES])
{
    dnk_aes128_key key;
    dnk_aes128_init(&key, encryption_key);
    dnk_status status = dnk_gcm_seal(dnk_aes128_cipher(&key), apdu, apdu + length, DLMS_TAG_BYTES,
                                     nonce, DLMS_NONCE_BYTES, aad, DLMS_AAD_BYTES, apdu, length);
    dnk_wipe(&key, sizeof key);
    return status;
}

#define BYTES(text) ((const uint8_t *)(text))

static void copy(uint8_t *out, const char *text, uint8_t length)
{
    while (length--) {
        *out++ = (uint8_t)*text++;
    }
}

static int lorawan_example_is_right(void)
{
    uint8_t frame[9 + 4 + MIC_BYTES];
    copy(frame, "\x40\xf1\x7d\xbe\x49\x00\x02\x00\x01test", 13);
    dnk_status status = lorawan_protect(
        frame, 9, 4, BYTES("\xec\x92\x58\x02\xae\x43\x0c\xa7\x7f\xd3\xdd\x73\xcb\x2c\xc5\x88"),
        BYTES("\x01\x00\x00\x00\x00\x00\xf1\x7d\xbe\x49\x02\x00\x00\x00\x00\x01"),
        BYTES("\x44\x02\x42\x41\xed\x4c\xe9\xa6\x8c\x6a\x8b\xc0\x55\x23\x3f\xd3"),
        BYTES("\x49\x00\x00\x00\x00\x00\xf1\x7d\xbe\x49\x02\x00\x00\x00\x00\x0d"));
    return status == DNK_OK && dnk_equal(frame + 9, "\x95\x43\x78\x76\x2b\x11\xff\x0d", 8);
}

static int dlms_example_is_right(void)
{
    uint8_t apdu[13 + DLMS_TAG_BYTES];
    copy(apdu, "\xc0\x01\x00\x00\x08\x00\x00\x01\x00\x00\xff\x02\x00", 13);
    dnk_status status = dlms_protect(
        apdu, 13, BYTES("\x00\x01\x02\x03\x04\x05\x06\x07\x08\x09\x0a\x0b\x0c\x0d\x0e\x0f"),
        BYTES("\x4d\x4d\x4d\x00\x00\xbc\x61\x4e\x01\x23\x45\x67"),
        BYTES("\x30\xd0\xd1\xd2\xd3\xd4\xd5\xd6\xd7\xd8\xd9\xda\xdb\xdc\xdd\xde\xdf"));
    return status == DNK_OK &&
           dnk_equal(apdu + 13, "\x7d\x82\x5c\x3b\xe4\xa7\x7c\x3f\xcc\x05\x6b\x6b", DLMS_TAG_BYTES);
}

int main(void)
{
    return !(lorawan_example_is_right() && dlms_example_is_right());
}
