/* What the target processor offers. Read by C and by assembly. */
#ifndef DNK_ARCH_FEATURES_H
#define DNK_ARCH_FEATURES_H

/* The AVR kernels need MOVW and LPM Rd,Z. The assembler accepts MOVW even for
 * cores that lack it, so this test is all that sends those cores to the C code. */
#if defined(__AVR__) && defined(__AVR_HAVE_MOVW__) && defined(__AVR_HAVE_LPMX__)
#define DNK_AVR_KERNELS 1
#else
#define DNK_AVR_KERNELS 0
#endif

/* DNK_HIGH_FLASH is the user's option for a program, such as a bootloader, that is linked high. */
#if defined(DNK_HIGH_FLASH) && defined(__AVR_HAVE_ELPM__)
#define DNK_AVR_FAR_TABLES 1
#else
#define DNK_AVR_FAR_TABLES 0
#endif

/* The RL78 kernels are written for the GNU assembler. */
#if defined(__RL78__) && defined(__GNUC__)
#define DNK_RL78_KERNELS 1
#else
#define DNK_RL78_KERNELS 0
#endif

/* Without this note, an assembly file that is empty here would make the stack executable. */
#if defined(__ASSEMBLER__) && defined(__ELF__) && defined(__unix__)
.section .note.GNU-stack, "", %progbits
#endif

#endif
