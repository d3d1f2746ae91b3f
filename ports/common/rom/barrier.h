#ifndef PORTS_COMMON_ROM_BARRIER_H
#define PORTS_COMMON_ROM_BARRIER_H

/* The compiler moves no access to memory past this. */
static inline void compiler_barrier(void)
{
    __asm__ volatile("" ::: "memory");
}

#endif
