// Reads a material's `rules` into patterns.
#include "base/numbers.h"
#include "materials/definitions.h"
#include "materials/files.h"

#include <stdlib.h>

const char *const ash_mirror_words[] = {[MIRROR_NONE] = "none",
                                        [MIRROR_SIDEWAYS] = "sideways",
                                        [MIRROR_FACING] = "facing",
                                        [MIRROR_ALL] = "all",
                                        NULL};

// clang-format off
#define SPOTS(X) \
    X(0, above_left) X(1, above) X(2, above_right) \
    X(3, left)       X(4, self)  X(5, right) \
    X(6, below_left) X(7, below) X(8, below_right)
// clang-format on

#define SPOT_WORD(spot, name) #name,
const char *const ash_spot_words[] = {SPOTS(SPOT_WORD) NULL};

// The context of the forms in this file.
typedef struct pattern_reader {
    const ash_form *material_form;
    ash_material owner;
} pattern_reader;

static ash_material own_or(const ash_form *form, ash_material material) {
    return material == ((const pattern_reader *)form->context)->owner ? OWN_MATERIAL : material;
}

// Takes "not" off a selector, which is "not sand" or {not: sand}.
static bool take_negation(const ash_materials *materials, ash_node *node) {
    const ash_node *const inner = node->count == 1 ? ash_node_find(node, "not") : NULL;
    const char *const rest = ash_after_word(node->text, "not");
    if (inner) {
        *node = *inner;
        return true;
    }
    if (!rest || ash_materials_find(materials, node->text) != ASH_NO_MATERIAL) return false;
    node->count -= (int)(rest - node->text);
    node->text = rest;
    return true;
}

static bool read_condition(const ash_form *form, const ash_key *key, const ash_node *node,
                           void *field) {
    const ash_materials *materials = ((pattern_reader *)form->context)->material_form->context;
    ash_condition *const condition = field;
    const int count = node_item_count(node);
    if (count < 1 || count > MAX_SELECTORS)
        return ash_yaml_fail(form->yaml, node->line,
                             "\"%s\" must name from 1 to %d materials or tags, not %d", key->name,
                             MAX_SELECTORS, count);
    *condition = (ash_condition){.count = (uint16_t)count};
    for (int i = 0; i < count; i++) {
        ash_node item = *node_item(node, i);
        ash_material selector;
        condition->negated |= (uint16_t)(take_negation(materials, &item) << i);
        if (!ash_materials_read_selector(materials, form->yaml, key->name, &item, &selector))
            return false;
        condition->selectors[i] = own_or(form, selector);
        for (int j = 0; j < i; j++)
            if (condition->selectors[j] == condition->selectors[i])
                return ash_yaml_fail(form->yaml, item.line, "\"%s\" names \"%s\" twice", key->name,
                                     ash_selector_name(materials, selector).text);
    }
    return true;
}

// -1 if the text starts with no number.
static int take_number(const char **text) {
    const size_t digits = strspn(*text += strspn(*text, " "), "0123456789");
    const int number = digits && digits < 6 ? (int)strtol(*text, NULL, 10) : -1;
    *text += digits + strspn(*text + digits, " ");
    return number;
}

// "3" or "3-8", as two numbers.
static bool read_range(const ash_form *form, const ash_key *key, const ash_node *node,
                       void *field) {
    int32_t *const range = field;
    const char *text = node->text;
    range[0] = range[1] = take_number(&text);
    if (*text == '-') {
        text++;
        range[1] = take_number(&text);
    }
    if (!*text && range[0] >= 0 && range[0] <= range[1] && range[1] <= key->high) return true;
    ash_phrase expected;
    ash_write(&(ash_writer){expected.text, sizeof expected.text, 0},
              "a number from 0 to %d, or a range such as 2-5", (int)key->high);
    return ash_fail_value(form->yaml, key->name, node, expected.text);
}

static bool read_counts(const ash_form *form, const ash_key *key, const ash_node *node,
                        void *field) {
    uint32_t *const counts = field;
    *counts = 0;
    for (int i = 0; i < node_item_count(node); i++) {
        int32_t range[2];
        if (!read_range(form, key, node_item(node, i), range)) return false;
        for (int count = 0; count < SPOT_COUNT; count++)
            *counts |= (uint32_t)(count >= range[0] && count <= range[1]) << count;
    }
    return true;
}

static bool read_neighbors(const ash_form *form, const ash_key *key, const ash_node *node,
                           void *field) {
    static const ash_key rows[] = {
        {ASH_KEY(ash_cell_pattern, "of", counted, read_condition)},
        {ASH_KEY(ash_cell_pattern, "count", counts, read_counts), FROM(0, 8)},
        {0}};
    (void)key, (void)field;
    const ash_cell_pattern *const pattern = form->values;
    if (!ash_read_keys(form, rows, node, "\"neighbors\"")) return false;
    return (pattern->counted.count && pattern->counts) ||
           ash_yaml_fail(form->yaml, node->line,
                         "\"neighbors\" needs \"of\" and \"count\", as in {of: water, count: 2-8}");
}

static bool read_becomes(const ash_form *form, const ash_key *key, const ash_node *node,
                         void *field) {
    ash_cell_pattern *const pattern = form->values;
    ash_outcome *const outcome = field;
    ash_shares shares;
    if (!ash_read_outcome(((pattern_reader *)form->context)->material_form, key, node, &shares))
        return false;
    if (!shares_total(&shares))
        return ash_yaml_fail(form->yaml, node->line, "\"%s\" has no share above 0", key->name);
    for (int i = 0; i < shares.count; i++) shares.material[i] = own_or(form, shares.material[i]);
    *outcome = ash_compile_outcome(&shares, ASH_NO_MATERIAL);
    pattern->made |= 1u << (outcome - pattern->becomes);
    return true;
}

// A single spot trades with the cell itself.
static bool read_swap(const ash_form *form, const ash_key *key, const ash_node *node, void *field) {
    int spots[2] = {SPOT_SELF, SPOT_SELF};
    for (int i = 0; i < min_int(node_item_count(node), 2); i++)
        if (!ash_read_choice(form, key, node_item(node, i), &spots[i])) return false;
    *(uint32_t *)field = 1u << spots[0] | 1u << spots[1];
    return (spots[0] != spots[1] && node_item_count(node) <= 2) ||
           ash_yaml_fail(form->yaml, node->line,
                         "\"swap\" needs a neighbor, or a list of two different cells");
}

static bool read_if(const ash_form *form, const ash_key *key, const ash_node *node, void *field) {
#define CONDITION_ROW(spot, name)                                                                  \
    {ASH_KEY(ash_cell_pattern, #name, conditions[spot], read_condition)},
    static const ash_key rows[] = {
        SPOTS(CONDITION_ROW) //
        {ASH_KEY(ash_cell_pattern, "neighbors", counted, read_neighbors)},
        {ASH_KEY(ash_cell_pattern, "counter", counter_range, read_range), FROM(0, MAX_COUNTER)},
        {0}};
    (void)key, (void)field;
    return ash_read_keys(form, rows, node, "\"if\"");
}

// A material alone is what the cell itself becomes.
static bool read_then(const ash_form *form, const ash_key *key, const ash_node *node, void *field) {
#define BECOMES_ROW(spot, name) {ASH_KEY(ash_cell_pattern, #name, becomes[spot], read_becomes)},
    static const ash_key rows[] = {
        SPOTS(BECOMES_ROW) //
        {ASH_KEY(ash_cell_pattern, "swap", swapped, read_swap), ONE_OF(ash_spot_words)},
        {ASH_KEY(ash_cell_pattern, "turn", turns, ash_read_bool)},
        {ASH_KEY(ash_cell_pattern, "counter", counter, ash_read_int), FROM(0, MAX_COUNTER)},
        {ASH_KEY(ash_cell_pattern, "add", add, ash_read_int), FROM(-MAX_COUNTER, MAX_COUNTER)},
        {0}};
    return node->kind == NODE_TEXT ? read_becomes(form, key, node, field)
                                   : ash_read_keys(form, rows, node, "\"then\"");
}

static bool read_mirror(const ash_form *form, const ash_key *key, const ash_node *node,
                        void *field) {
    bool mirrors;
    if (!ash_node_is_bool(node, &mirrors)) return ash_read_choice(form, key, node, field);
    *(int32_t *)field = mirrors ? MIRROR_SIDEWAYS : MIRROR_NONE;
    return true;
}

static bool is_only(const ash_condition *condition, ash_material material) {
    return condition->count == 1 && !condition->negated && condition->selectors[0] == material;
}

// Whether each cell that it makes must already be what it makes.
static bool makes_nothing_new(const ash_cell_pattern *pattern) {
    for (uint64_t spots = pattern->made; spots;) {
        const int spot = take_lowest_bit(&spots);
        if (!is_only(&pattern->conditions[spot], pattern->becomes[spot].material[0]) ||
            pattern->becomes[spot].material[1] != ASH_NO_MATERIAL)
            return false;
    }
    return true;
}

// Whether the spots that name just the counted material leave room for a count that matches.
static bool count_is_possible(const ash_cell_pattern *pattern) {
    int least = 0, most = SPOT_COUNT - 1;
    const ash_material counted = pattern->counted.selectors[0];
    if (!is_only(&pattern->counted, counted) || is_tag(counted)) return true;
    for (int spot = 0; spot < SPOT_COUNT; spot++) {
        const ash_material named = pattern->conditions[spot].selectors[0];
        if (spot == SPOT_SELF || !is_only(&pattern->conditions[spot], named)) continue;
        least += named == counted;
        most -= named != counted && !is_tag(named);
    }
    return pattern->counts & ((2u << most) - (1u << least));
}

// What makes no sense in a pattern, or NULL.
static const char *fault_in(const ash_cell_pattern *pattern) {
    const bool acts =
        pattern->swapped || pattern->turns || pattern->report || pattern_writes_counter(pattern);
    if (!acts && !pattern->made) return "needs \"then\", with what is to happen";
    if (!acts && makes_nothing_new(pattern))
        return "changes nothing: its \"then\" repeats its \"if\"";
    if (pattern->chance * ASH_CERTAIN < 0.5f) return "needs a \"chance\" of at least 0.00001";
    if (!count_is_possible(pattern))
        return "never matches: its \"count\" disagrees with the neighbors that it names";
    return NULL;
}

static bool read_pattern(const ash_form *material_form, ash_material owner, const ash_node *node,
                         ash_cell_pattern *pattern) {
    static const ash_key rows[] = {
        {ASH_KEY(ash_cell_pattern, "if", conditions, read_if)},
        {ASH_KEY(ash_cell_pattern, "then", becomes[SPOT_SELF], read_then)},
        {ASH_KEY(ash_cell_pattern, "chance", chance, ash_read_float), FROM(0, 1)},
        {ASH_KEY(ash_cell_pattern, "every", every, ash_read_int), TICKS},
        {ASH_KEY(ash_cell_pattern, "mirror", mirror, read_mirror), ONE_OF(ash_mirror_words)},
        {ASH_KEY(ash_cell_pattern, "report", report, ash_read_bool)},
        {0}};
    *pattern =
        (ash_cell_pattern){.conditions[SPOT_SELF] = {.count = 1, .selectors = {OWN_MATERIAL}},
                           .counter_range = {0, MAX_COUNTER},
                           .counter = -1,
                           .chance = 1,
                           .every = 1};
    const ash_form form = {material_form->yaml, pattern, NULL,
                           &(pattern_reader){material_form, owner}};
    if (!ash_read_keys(&form, rows, node, "a rule")) return false;
    const char *const fault = fault_in(pattern);
    return !fault || ash_yaml_fail(form.yaml, node->line, "this rule %s", fault);
}

bool ash_read_patterns(const ash_form *form, const ash_key *key, const ash_node *node,
                       void *field) {
    ash_materials *const materials = form->context;
    ash_definitions *const defs = materials->defs;
    const int count = ash_node_is_none(node) ? 0 : node_item_count(node);
    if (count && node->kind == NODE_TEXT)
        return ash_fail_value(form->yaml, key->name, node, "a list of rules, or false");
    if (count > MAX_PATTERNS || defs->patterns.count + (size_t)count > MAX_TABLE_PATTERNS)
        return ash_fail_pattern_limit(form->yaml, node->line);
    if (!ASH_RESERVE(&materials->allocator, &defs->patterns, (size_t)count))
        return yaml_fail_memory(form->yaml);
    // The form fills the `own` of one of the entries.
    const size_t owner =
        (size_t)((char *)form->values - (char *)defs->entries.items) / sizeof *defs->entries.items;
    *(ash_span *)field = (ash_span){(uint32_t)defs->patterns.count, (uint32_t)count};
    for (int i = 0; i < count; i++)
        if (!read_pattern(form, (ash_material)owner, node_item(node, i),
                          &defs->patterns.items[defs->patterns.count++]))
            return false;
    return true;
}

bool ash_fail_pattern_limit(const ash_yaml *yaml, int line) {
    return ash_yaml_fail_limit(yaml, line, "the limit is %d rules in a material, and %d in all",
                               MAX_PATTERNS, MAX_TABLE_PATTERNS);
}
