#ifndef PORTS_COMMON_ROM_ORDER_H
#define PORTS_COMMON_ROM_ORDER_H

/* The compiler moves no access to memory past this. */
static inline void keep_order(void)
{
    __asm__ volatile("" ::: "memory");
}

#endif
