/* Somebody's firmware, for the profiler: it knows nothing of Dunnock. */
#include <stdint.h>

#define APART __attribute__((noinline, noclone, used))

volatile uint8_t sink, rounds = 3;

APART void leaf(void)
{
    sink++;
}

APART void countdown(uint8_t n)
{
    if (n) {
        countdown(n - 1);
    }
    sink = n;
}

APART void tail(void)
{
    sink = 0;
    leaf();
}

APART void work(uint8_t times)
{
    while (times--) {
        leaf();
    }
    countdown(rounds);
    tail();
    sink = 1;
}

APART void unused(void)
{
    sink = 2;
}

APART void stuck(void)
{
    for (;;) {
        sink++;
    }
}

int main(void)
{
    work(2);
    work(5);
#ifdef STUCK
    stuck();
#endif
    return 0;
}
