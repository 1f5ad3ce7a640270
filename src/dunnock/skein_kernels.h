/* The single-pointer kernels of Skein on RL78. kernel.h describes the calls.
 *
 *   skein256_quick     fewest clocks
 *   skein256_medium    a kilobyte of flash
 *   skein256_compact   half a kilobyte
 *   skein256_tiny      least flash
 *
 * and likewise for skein512. Before each call write `block`, filled with zeros, and all of
 * `tweak`, which a kernel may change: the number of message bytes so far, this block's
 * included, little-endian; and in byte 15, DNK_SKEIN_MESSAGE, plus DNK_SKEIN_FIRST and
 * DNK_SKEIN_FINAL as they apply. An empty message is one block.
 *
 * Then call _next once more, with a block of zeros, a count of 8, and 0xff in byte 15.
 * That leaves the digest in `chain`. */
#ifndef DNK_SKEIN_KERNELS_H
#define DNK_SKEIN_KERNELS_H

#include "kernel.h"

#if DNK_RL78_KERNELS
DNK_BEGIN_DECLARATIONS

#define DNK_DECLARE_UNROLLED_SKEIN(name, bytes, spare_bytes)                                       \
    typedef struct {                                                                               \
        uint8_t parity[8], chain[bytes], tweak[16], tweak_sum[8], block[bytes];                    \
        uint8_t scratch[(bytes) + (spare_bytes) + 2];                                              \
    } DNK_WORD_ALIGNED dnk_##name##_area;                                                          \
    DNK_DECLARE_KERNEL_STEP(name, first)                                                           \
    DNK_DECLARE_KERNEL_STEP(name, next)

#define DNK_DECLARE_LOOPED_SKEIN(name, bytes)                                                      \
    typedef struct {                                                                               \
        uint8_t chain[bytes], scratch[8 + (bytes)], tweak[16], block[bytes];                       \
    } DNK_WORD_ALIGNED dnk_##name##_area;                                                          \
    DNK_DECLARE_KERNEL_STEP(name, first)                                                           \
    DNK_DECLARE_KERNEL_STEP(name, next)

DNK_DECLARE_UNROLLED_SKEIN(skein256_quick, 32, 16)
DNK_DECLARE_UNROLLED_SKEIN(skein256_medium, 32, 0)
DNK_DECLARE_LOOPED_SKEIN(skein256_compact, 32)
DNK_DECLARE_LOOPED_SKEIN(skein256_tiny, 32)

DNK_DECLARE_UNROLLED_SKEIN(skein512_quick, 64, 0)
DNK_DECLARE_UNROLLED_SKEIN(skein512_medium, 64, 0)
DNK_DECLARE_LOOPED_SKEIN(skein512_compact, 64)
DNK_DECLARE_LOOPED_SKEIN(skein512_tiny, 64)

DNK_END_DECLARATIONS
#endif

#endif
