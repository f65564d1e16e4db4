// Drops files on an X11 window as a file manager does, by the XDND protocol:
// drop_files WINDOW URI_LIST
#include <X11/Xlib.h>
#include <stdlib.h>
#include <string.h>

enum { XDND_VERSION = 5 };

typedef struct drag {
    Display *display;
    Window source, target;
} drag;

static Atom atom(const drag *d, const char *name) {
    return XInternAtom(d->display, name, False);
}

static void tell(const drag *d, const char *message, long flags, long first, long last) {
    XEvent event = {.xclient = {.type = ClientMessage,
                                .window = d->target,
                                .message_type = atom(d, message),
                                .format = 32,
                                .data.l = {(long)d->source, flags, first, 0, last}}};
    XSendEvent(d->display, d->target, False, NoEventMask, &event);
}

static void hand_over(const drag *d, const XSelectionRequestEvent *request, const char *list) {
    XChangeProperty(d->display, request->requestor, request->property, request->target, 8,
                    PropModeReplace, (const unsigned char *)list, (int)strlen(list));
    XEvent event = {.xselection = {.type = SelectionNotify,
                                   .requestor = request->requestor,
                                   .selection = request->selection,
                                   .target = request->target,
                                   .property = request->property,
                                   .time = request->time}};
    XSendEvent(d->display, request->requestor, False, NoEventMask, &event);
}

int main(int count, char **words) {
    drag d = {.display = count == 3 ? XOpenDisplay(NULL) : NULL};
    if (!d.display) return 2;
    d.source = XCreateSimpleWindow(d.display, DefaultRootWindow(d.display), 0, 0, 1, 1, 0, 0, 0);
    d.target = strtoul(words[1], NULL, 10);
    XSetSelectionOwner(d.display, atom(&d, "XdndSelection"), d.source, CurrentTime);
    tell(&d, "XdndEnter", XDND_VERSION << 24, (long)atom(&d, "text/uri-list"), 0);
    tell(&d, "XdndPosition", 0, 0, (long)atom(&d, "XdndActionCopy"));
    tell(&d, "XdndDrop", 0, CurrentTime, 0);
    XEvent event;
    do {
        XNextEvent(d.display, &event);
        if (event.type == SelectionRequest) hand_over(&d, &event.xselectionrequest, words[2]);
    } while (event.type != ClientMessage || event.xclient.message_type != atom(&d, "XdndFinished"));
    XCloseDisplay(d.display);
    return 0;
}
