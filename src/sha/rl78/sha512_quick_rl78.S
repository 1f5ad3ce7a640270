/* The SHA-512 kernel for the fewest clocks, and the ordinary interface on it. */
#include "arch/features.h"
#if DNK_RL78_KERNELS
#define W 8
#include "sha2_quick.inc"

sha2_quick dnk_sha512_quick
sha_interface dnk_sha512_fast, dnk_sha512_quick
#endif
