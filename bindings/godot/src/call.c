// One call from a script: its errors, its memory and the objects that it uses.
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "binding.h"

enum { MAX_ARRAY_BYTES = INT32_MAX };

struct gd_block {
    struct gd_block *next;
    gd_variant held;
    max_align_t memory[];
};

static _Thread_local char last_error[sizeof(ash_error) + 128];

void gd_fail(gd_call *call, const char *format, ...) {
    if (call->status) return;
    call->status = ASH_ERROR_ARGUMENT;
    const int start = snprintf(last_error, sizeof last_error, "%s.%s: ", call->method->class_name,
                               call->method->name);
    va_list values;
    va_start(values, format);
    vsnprintf(last_error + start, sizeof last_error - (size_t)start, format, values);
    va_end(values);
    godot.print_error(last_error, call->method->name, "addons/ashfall", 0, false);
}

bool gd_failed(gd_call *call, ash_status status) {
    if (!status) return false;
    gd_fail(call, "%s", call->error.status ? call->error.message : ash_status_text(status));
    call->status = status;
    return true;
}

void gd_last_error(gd_call *call) {
    call->result = gd_text(last_error);
}

void *gd_allocate(gd_call *call, int64_t count, size_t size) {
    if (count < 0 || count > MAX_ARRAY_BYTES / (int64_t)size)
        gd_fail(call, "a size is negative, or needs an array of over 2 GiB");
    if (call->status) return NULL;
    struct gd_block *const block = calloc(1, sizeof *block + (size_t)count * size);
    if (!block) {
        gd_failed(call, ASH_ERROR_MEMORY);
        return NULL;
    }
    block->next = call->blocks;
    call->blocks = block;
    return block->memory;
}

const gd_variant *gd_hold(gd_call *call, const gd_variant *variant) {
    if (!gd_allocate(call, 0, 1)) return NULL;
    godot.variant_new_copy(&call->blocks->held, variant);
    return &call->blocks->held;
}

int64_t gd_product(const int64_t *sides, int count) {
    int64_t product = 1;
    for (int i = 0; i < count; i++)
        if (sides[i] < 0 || __builtin_mul_overflow(product, sides[i], &product)) return -1;
    return product;
}

static bool claim(gd_call *call, gd_instance *owner, bool changes) {
    for (int i = 0; i < call->claim_count; i++)
        if (call->claims[i] == owner) return true;
    int users = atomic_load(&owner->users);
    do {
        if (users < 0 || (changes && users) || call->claim_count == MAX_CLAIMS) return false;
    } while (!atomic_compare_exchange_weak(&owner->users, &users, changes ? -1 : users + 1));
    call->claims[call->claim_count++] = owner;
    return true;
}

void *gd_claim(gd_call *call, gd_instance *instance, bool changes) {
    const char *const name = instance->type->class_name;
    gd_instance *const owner = instance->parent ? instance->parent : instance;
    if (changes && instance->parent)
        gd_fail(call, "this %s is part of an %s, and cannot be changed", name,
                owner->type->class_name);
    else if (!claim(call, owner, changes))
        gd_fail(call, "another call is using the %s", name);
    else if (!owner->pointer)
        gd_fail(call, "the %s has been destroyed, or was never created", name);
    return call->status ? NULL : instance->pointer;
}

void gd_exists(gd_call *call) {
    const gd_instance *const owner = call->self->parent ? call->self->parent : call->self;
    call->result = gd_wrap(GD(BOOL), &(bool){owner->pointer != NULL});
}

void gd_destroy_self(gd_call *call) {
    if (!call->self->pointer || !gd_claim(call, call->self, true)) return;
    call->self->type->destroy(call->self->pointer);
    call->self->pointer = NULL;
}

static gd_variant result_of_failure(const gd_call *call) {
    if (call->method->gives == GIVES_STATUS) return gd_integer(call->status);
    if (call->method->gives == GIVES_COUNT) return gd_integer(-1);
    return gd_empty(call->method->result.type);
}

void gd_run(gd_call *call) {
    call->method->run(call);
    if (call->status || call->method->gives == GIVES_STATUS) {
        godot.variant_destroy(&call->result);
        call->result = result_of_failure(call);
    }
    for (int i = 0; i < call->claim_count; i++) {
        atomic_int *const users = &call->claims[i]->users;
        atomic_fetch_add(users, atomic_load(users) < 0 ? 1 : -1);
    }
    while (call->blocks) {
        struct gd_block *const block = call->blocks;
        call->blocks = block->next;
        godot.variant_destroy(&block->held);
        free(block);
    }
}
