/* HMAC and HKDF. */
#ifndef DNK_HMAC_H
#define DNK_HMAC_H

#include "base.h"

#endif
