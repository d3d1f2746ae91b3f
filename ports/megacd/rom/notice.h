/* The main 68000's screen, until the sub has drawn a picture. */
#ifndef PORTS_MEGACD_ROM_NOTICE_H
#define PORTS_MEGACD_ROM_NOTICE_H

/* Sets the VDP up, clears it, and shows the game's name over a line of capitals. */
void notice_show(const char *text);

#endif
