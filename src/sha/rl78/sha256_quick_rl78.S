/* The SHA-256 kernel for the fewest clocks, and the ordinary interface on it. */
#include "arch/features.h"
#if DNK_RL78_KERNELS
#define W 4
#include "sha2_quick.inc"

sha2_quick dnk_sha256_quick
sha_interface dnk_sha256_fast, dnk_sha256_quick
#endif
