/* Runs during the build: draws the meshes as each console's sprites, and prints them as C. */
#include "cli/build/sprites/print.h"

#include <stdio.h>

int main(void)
{
    bake_32x();
    bake_megacd();
    return fflush(stdout) != 0;
}
