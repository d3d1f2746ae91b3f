#include <chicane/chicane.h>
#include <stdio.h>

int main(int argc, char *argv[])
{
    const chicane_field_t fields[] = {{"height", CHICANE_FLOAT, "m", 0, sizeof(float)}};
    const char *path = argc > 1 ? argv[1] : "balls.replay";
    chicane_error_t error;
    chicane_recorder_t *recorder = chicane_recorder_open(path, "ball", fields, 1, 0, &error);
    for (int frame = 0; frame < 600; frame++) {
        for (int ball = 0; ball < 3; ball++) {
            const float height = (float)(500 + ball) - 4.9F * (float)(frame * frame) / 3600;
            chicane_recorder_write(recorder, frame, ball, &height, NULL);
        }
    }
    if (chicane_recorder_close(recorder, &error) != CHICANE_OK)
        fprintf(stderr, "%s\n", error.message);
    return error.status != CHICANE_OK;
}
