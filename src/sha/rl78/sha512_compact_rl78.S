/* The SHA-512 kernel for little flash, and the ordinary interface on it. */
#include "arch/features.h"
#if DNK_RL78_KERNELS
#define W 8
#include "sha2_compact.inc"

sha2_compact dnk_sha512_compact
sha_interface dnk_sha512_small, dnk_sha512_compact
#endif
