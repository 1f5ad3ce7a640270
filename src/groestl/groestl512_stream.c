/* The streaming calls of Grøstl-512. */
#include "common/one_shot.h"
#include "dunnock/groestl.h"

enum { BLOCK = DNK_GROESTL512_BLOCK_BYTES };
typedef dnk_groestl512_state stream_state;
#include "groestl_stream.h"

DEFINE_STREAM(groestl512_portable)

#if DNK_AVR_KERNELS || DNK_RL78_KERNELS
DEFINE_STREAM(groestl512_fast)
DEFINE_STREAM(groestl512_small)
#endif

#if DNK_RL78_KERNELS
DNK_DEFINE_ONE_SHOT(groestl512_fast, 64)
DNK_DEFINE_ONE_SHOT(groestl512_small, 64)
#endif
