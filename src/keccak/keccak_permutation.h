/* The one function that the sponge needs from each variant of Keccak. */
#ifndef DNK_KECCAK_PERMUTATION_H
#define DNK_KECCAK_PERMUTATION_H

#include "dunnock/keccak.h"

/* Keccak-f[1600] on `a->bytes`, which are in the order of FIPS 202. */
typedef void dnk_keccak_permutation(dnk_keccak_lanes *a);

dnk_keccak_permutation dnk_keccak_f1600_portable, dnk_keccak_f1600_fast, dnk_keccak_f1600_small;

#endif
