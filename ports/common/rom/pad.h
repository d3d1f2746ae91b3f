#ifndef PORTS_COMMON_ROM_PAD_H
#define PORTS_COMMON_ROM_PAD_H

/* A three-button pad, in the order that it sends them. A bit is set while its button is down. */
enum {
    PAD_UP = 0x01,
    PAD_DOWN = 0x02,
    PAD_LEFT = 0x04,
    PAD_RIGHT = 0x08,
    PAD_B = 0x10,
    PAD_C = 0x20,
    PAD_A = 0x40,
    PAD_START = 0x80,
};

#endif
