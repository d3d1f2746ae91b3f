/* Asks a window to close, as a window manager does for its close button. Usage: close-window ID */
#include <X11/Xlib.h>
#include <stdlib.h>

int main(int argc, char *argv[])
{
    Display *display = argc == 2 ? XOpenDisplay(NULL) : NULL;
    if (display == NULL)
        return 2;
    XEvent event = {.xclient = {.type = ClientMessage,
                                .window = strtoul(argv[1], NULL, 10),
                                .message_type = XInternAtom(display, "WM_PROTOCOLS", False),
                                .format = 32,
                                .data.l = {(long)XInternAtom(display, "WM_DELETE_WINDOW", False),
                                           CurrentTime}}};
    XSendEvent(display, event.xclient.window, False, NoEventMask, &event);
    XCloseDisplay(display);
    return 0;
}
