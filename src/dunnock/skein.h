/* Skein. */
#ifndef DNK_SKEIN_H
#define DNK_SKEIN_H

#include "base.h"

#endif
