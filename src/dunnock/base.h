/* What every family shares. */
#ifndef DNK_BASE_H
#define DNK_BASE_H

#include <stddef.h>
#include <stdint.h>

#include "../arch/features.h"

#ifdef __cplusplus
#define DNK_BEGIN_DECLARATIONS extern "C" {
#define DNK_END_DECLARATIONS }
#else
#define DNK_BEGIN_DECLARATIONS
#define DNK_END_DECLARATIONS
#endif

/* DNK_INLINE is a front to another function, which costs neither bytes nor cycles.
 * DNK_CALLBACK is one whose address is taken. */
#ifdef __GNUC__
#define DNK_INLINE static inline __attribute__((always_inline, unused))
#define DNK_CALLBACK static inline __attribute__((unused))
#else
#define DNK_INLINE static inline
#define DNK_CALLBACK static inline
#endif

DNK_BEGIN_DECLARATIONS

/* The address of a byte anywhere in flash: a uint32_t, unless pointers are wider. */
#if UINTPTR_MAX > 0xffffffff
typedef uintptr_t dnk_far_address;
#else
typedef uint32_t dnk_far_address;
#endif

/* Overwrites a secret with zeros, in a way that the compiler may not leave out. */
void dnk_wipe(void *secret, size_t length);

DNK_END_DECLARATIONS

#endif
