/* The constants of Keccak-f[1600], in the forms that the assembly of every core uses. */
#ifndef DNK_KECCAK_CONSTANTS_H
#define DNK_KECCAK_CONSTANTS_H

#define DNK_KECCAK_ROUNDS 24

/* A round constant has seven bits that can be set, so it fits a byte. Its bits 0, 1, 3 and 7
 * stay where they are, and its bits 15, 31 and 63 become bits 4, 5 and 6. */
#define DNK_KECCAK_LOW_CONSTANT_BITS 0x8b
#define DNK_KECCAK_ROUND_CONSTANTS                                                                 \
    0x01, 0x92, 0xda, 0x70, 0x9b, 0x21, 0xf1, 0x59, 0x8a, 0x88, 0x39, 0x2a,                        \
    0xbb, 0xcb, 0xd9, 0x53, 0x52, 0xc0, 0x1a, 0x6a, 0xf1, 0xd0, 0x21, 0x78

/* Pi moves each of these lanes to the next, and the last to the first. Rho rotates the
 * n-th of them by 1 + 2 + ... + n bits. Lane x + 5y is A[x, y]. */
#define DNK_KECCAK_PI_CYCLE                                                                        \
    1, 10, 7, 11, 17, 18, 3, 5, 16, 8, 21, 24, 4, 15, 23, 19, 13, 12, 2, 20, 14, 22, 9, 6

#endif
