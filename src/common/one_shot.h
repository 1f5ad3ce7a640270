/* The one-shot call of a hash that has none of its own, made from its streaming calls. */
#ifndef DNK_COMMON_ONE_SHOT_H
#define DNK_COMMON_ONE_SHOT_H

#define DNK_DEFINE_ONE_SHOT(name, digest_bytes)                                                    \
    void dnk_##name(uint8_t digest[digest_bytes], const void *message, size_t length)              \
    {                                                                                              \
        dnk_##name##_ctx ctx;                                                                      \
        dnk_##name##_init(&ctx);                                                                   \
        dnk_##name##_update(&ctx, message, length);                                                \
        dnk_##name##_final(&ctx, digest);                                                          \
    }

#endif
