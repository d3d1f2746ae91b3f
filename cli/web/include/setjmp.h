/* WASI has none. This lets memory.c compile. */
#ifndef CLI_WEB_INCLUDE_SETJMP_H
#define CLI_WEB_INCLUDE_SETJMP_H

typedef struct {
    char unused;
} jmp_buf[1];

int setjmp(jmp_buf place);
_Noreturn void longjmp(jmp_buf place, int value);

#endif
