/* Keccak, SHA-3 and SHAKE. */
#ifndef DNK_KECCAK_H
#define DNK_KECCAK_H

#include "base.h"

#endif
