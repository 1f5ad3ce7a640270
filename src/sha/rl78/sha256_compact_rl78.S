/* The SHA-256 kernel for little flash, and the ordinary interface on it. */
#include "arch/features.h"
#if DNK_RL78_KERNELS
#define W 4
#include "sha2_compact.inc"

sha2_compact dnk_sha256_compact
sha_interface dnk_sha256_small, dnk_sha256_compact
#endif
