#include "sandbox/selection.h"

#include "sandbox/autosave.h"
#include "sandbox/message.h"
#include "sandbox/state.h"

enum { MAX_SIDE = 1024 };

bool has_selection(const sandbox *box) {
    return area_size(box->selection.part) && !box->classic.fire;
}

void select_nothing(sandbox *box) {
    box->selection.part = (area){0};
    box->selection.is_pasting = false;
    box->news |= NEW_VIEW;
}

static cell middle_cell(area a) {
    return (cell){a.x + a.width / 2, a.y + a.height / 2};
}

// The piece that follows the pointer, or NULL; and where its middle is.
static const piece *floating_piece(const sandbox *box, cell *middle) {
    const selection *s = &box->selection;
    const stroke *hand = &box->stroke;
    if (s->is_pasting) {
        *middle = hand->active      ? hand->at
                  : box->input.over ? cell_under_pointer(box)
                                    : middle_cell(box->picture.view);
        return s->clipboard;
    }
    *middle = middle_cell(s->part);
    middle->x += hand->at.x - hand->start.x;
    middle->y += hand->at.y - hand->start.y;
    return hand->active && hand->tool == TOOL_SELECT ? s->dragged : NULL;
}

static void put_and_select(sandbox *box, const piece *p, cell middle) {
    piece_put(box, p, middle);
    box->selection.part = area_intersection(piece_area(p, middle), world_area(box));
    box->selection.is_pasting = false;
}

// Takes the selection out of the world.
static piece *lift(sandbox *box) {
    piece *p = piece_take(box, box->selection.part);
    if (p) piece_erase(box, p);
    return p;
}

void select_press(sandbox *box) {
    selection *s = &box->selection;
    piece_free(s->dragged);
    const bool drags = !s->is_pasting && area_contains(s->part, box->stroke.start);
    s->dragged = drags ? piece_take(box, s->part) : NULL;
}

void select_drag(sandbox *box) {
    selection *s = &box->selection;
    const stroke *hand = &box->stroke;
    if (s->is_pasting || s->dragged || stroke_is_click(box)) return;
    const area reach = area_between(hand->start, hand->start, MAX_SIDE - 1);
    s->part = area_intersection(area_intersection(area_between(hand->start, hand->at, 0), reach),
                                world_area(box));
}

void select_release(sandbox *box) {
    selection *s = &box->selection;
    cell middle;
    const piece *floating = floating_piece(box, &middle);
    if (!floating) {
        if (stroke_is_click(box)) select_nothing(box);
    } else if (!area_size(area_intersection(piece_area(floating, middle), world_area(box)))) {
        show_message(box, "That is outside the world.");
    } else if (s->is_pasting) {
        put_and_select(box, floating, middle);
    } else if (!same_cell(box->stroke.start, box->stroke.at)) {
        // The world has run on since the press, so it is taken again.
        piece *moved = lift(box);
        if (moved) put_and_select(box, moved, middle);
        piece_free(moved);
    }
}

static void orient(piece *p, sandbox_action action) {
    (action == SANDBOX_DO_TURN ? piece_turn : piece_mirror)(p);
}

static void copy(sandbox *box, piece *p) {
    if (!p) return;
    piece_free(box->selection.clipboard);
    box->selection.clipboard = p;
    show_message(box, "Paste puts it down, in this world or another.");
}

static void change_selection(sandbox *box, sandbox_action action) {
    if (!push_undo_step(box)) return;
    piece *p = lift(box);
    if (p && (action == SANDBOX_DO_TURN || action == SANDBOX_DO_MIRROR)) {
        orient(p, action);
        put_and_select(box, p, middle_cell(box->selection.part));
    } else {
        select_nothing(box);
    }
    if (action == SANDBOX_DO_CUT) {
        copy(box, p);
    } else {
        piece_free(p);
    }
    mark_edited(box);
}

void act_on_selection(sandbox *box, sandbox_action action) {
    selection *s = &box->selection;
    box->news |= NEW_VIEW;
    if (s->is_pasting && action != SANDBOX_DO_PASTE) {
        orient(s->clipboard, action);
        return;
    }
    stroke_finish(box);
    if (action == SANDBOX_DO_PASTE) {
        box->tool = TOOL_SELECT;
        box->has_tried_tool = true;
        s->part = (area){0};
        s->is_pasting = !s->is_pasting;
        clear_message(box);
    } else if (action == SANDBOX_DO_COPY) {
        copy(box, piece_take(box, s->part));
    } else {
        change_selection(box, action);
    }
}

area selection_outline(const sandbox *box) {
    cell middle;
    const piece *floating = floating_piece(box, &middle);
    return floating ? piece_area(floating, middle) : box->selection.part;
}

area paint_selection_preview(sandbox *box) {
    cell middle;
    const piece *floating = floating_piece(box, &middle);
    return floating ? piece_preview(box, floating, middle) : (area){0};
}
