/* One-time passwords. */
#ifndef DNK_OTP_H
#define DNK_OTP_H

#include "base.h"

#endif
