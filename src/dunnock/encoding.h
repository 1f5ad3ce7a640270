/* Hex and base64 (RFC 4648), in a time that does not depend on the bytes: fit for keys.
 *
 * `text_size` or `out_size` is the room for the output. If that is too small, the result is
 * DNK_OUTPUT_TOO_SMALL and the buffer is left alone. The output may begin where the input does.
 *
 * Encoders end the text with a NUL. Decoders need none, and take none as part of `text_length`.
 * They are strict: any other character, even a space or a line break, is DNK_BAD_ENCODING. After
 * any failure, `*out_length` is 0 and `out` holds nothing that was decoded. */
#ifndef DNK_ENCODING_H
#define DNK_ENCODING_H

#include "base.h"

/* The room that the text of `length` bytes needs, with its NUL. */
#define DNK_HEX_SIZE(length) (2 * (length) + 1)
#define DNK_BASE64_SIZE(length) (((length) + 2) / 3 * 4 + 1)

DNK_BEGIN_DECLARATIONS

/* Writes lower case, and reads either. */
DNK_MUST_CHECK dnk_status dnk_hex_encode(char *text, size_t text_size, const void *data,
                                         size_t length);
DNK_MUST_CHECK dnk_status dnk_hex_decode(uint8_t *out, size_t out_size, size_t *out_length,
                                         const char *text, size_t text_length);

/* The standard alphabet, with `+` and `/`, padded with `=`. Spare bits must be zero. */
DNK_MUST_CHECK dnk_status dnk_base64_encode(char *text, size_t text_size, const void *data,
                                            size_t length);
DNK_MUST_CHECK dnk_status dnk_base64_decode(uint8_t *out, size_t out_size, size_t *out_length,
                                            const char *text, size_t text_length);

DNK_END_DECLARATIONS

#endif
