/* Runs during the build: draws the meshes as a console's sprites, and prints them as C.
 * Usage: bake-sprites 32x|megacd */
#include "cli/build/sprites/print_c.h"

#include <stdio.h>
#include <string.h>

int main(int argc, char *argv[])
{
    if (argc != 2)
        return 2;
    if (strcmp(argv[1], "32x") == 0)
        bake_32x();
    else
        bake_megacd();
    return fflush(stdout) != 0;
}
