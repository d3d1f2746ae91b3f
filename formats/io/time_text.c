#include "formats/io/time_text.h"

#include <stdio.h>

time_text_t time_text(int64_t time_ms)
{
    time_text_t time;
    snprintf(time.text, sizeof time.text, "%d:%02d.%03d", (int)(time_ms / 60000),
             (int)(time_ms / 1000 % 60), (int)(time_ms % 1000));
    return time;
}
