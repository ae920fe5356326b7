// Reads the judge's token stream, and writes each answer as JSON to the answer channel, in C and in C++.
// It comes before the solution, out of reach of its macros, and includes little, so that it
// takes none of the solution's names.
#include <stdio.h>
#include <stdlib.h>

// Cold code is compiled for size, which takes the compiler less time.
#define JUDGE_FUNCTION static __attribute__((cold, noinline, unused))

#ifdef _WIN32
#define JUDGE_GETC getc
#define JUDGE_PUTC putc
#else
#define JUDGE_GETC getc_unlocked
#define JUDGE_PUTC putc_unlocked
#endif

static FILE* judge_json;

JUDGE_FUNCTION void judge_put(const char* text) { fputs(text, judge_json); }

JUDGE_FUNCTION const char* judge_line(void) {
    static char text[512];
    size_t length = 0;
    for (int letter; (letter = JUDGE_GETC(stdin)) != '\n' && letter != EOF;) {
        if (length + 1 < sizeof text) text[length++] = (char)letter;
    }
    text[length] = 0;
    return text;
}

JUDGE_FUNCTION long long judge_integer(void) { return strtoll(judge_line(), NULL, 10); }

JUDGE_FUNCTION double judge_double(void) { return strtod(judge_line(), NULL); }

JUDGE_FUNCTION void judge_bytes(char* text, size_t length) {
    if (fread(text, 1, length, stdin) == length) judge_line();
}

JUDGE_FUNCTION char* judge_string(void) {
    size_t length = judge_integer();
    char* text = (char*)calloc(length + 1, 1);
    judge_bytes(text, length);
    return text;
}

JUDGE_FUNCTION char judge_char(void) {
    char* text = judge_string();
    char letter = *text;
    free(text);
    return letter;
}

JUDGE_FUNCTION void judge_put_integer(long long value) { fprintf(judge_json, "%lld", value); }

JUDGE_FUNCTION void judge_put_unsigned(unsigned long long value) { fprintf(judge_json, "%llu", value); }

JUDGE_FUNCTION void judge_put_double(double value) { fprintf(judge_json, "%.17g", value); }

JUDGE_FUNCTION void judge_put_bytes(const char* text, size_t length) {
    JUDGE_PUTC('"', judge_json);
    for (size_t index = 0; index < length; ++index) {
        unsigned char letter = text[index];
        if (letter == '"' || letter == '\\') fprintf(judge_json, "\\%c", letter);
        else if (letter >= '\b' && letter <= '\r' && letter != '\v') fprintf(judge_json, "\\%c", "btn fr"[letter - '\b']);
        else if (letter < 0x20) fprintf(judge_json, "\\u%04x", letter);
        else JUDGE_PUTC(letter, judge_json);
    }
    JUDGE_PUTC('"', judge_json);
}

JUDGE_FUNCTION void judge_put_char(char letter) { judge_put_bytes(&letter, 1); }

JUDGE_FUNCTION void judge_put_string(const char* text) {
    if (text) judge_put_bytes(text, __builtin_strlen(text));
    else judge_put("null");
}

// A numbered set of nodes. `slots` is a hash table of their numbers, counted from 1.
struct judge_nodes {
    void** items;
    size_t* slots;
    size_t count, capacity;
};

// The nodes that this call has read, and those of the answer that is being written.
static struct judge_nodes judge_pool, judge_rows;

JUDGE_FUNCTION size_t* judge_slot(struct judge_nodes* nodes, void* node) {
    size_t index = (size_t)((size_t)node * 0x9E3779B97F4A7C15ull >> 32);
    for (;; ++index) {
        size_t* slot = &nodes->slots[index & (2 * nodes->capacity - 1)];
        if (!*slot || nodes->items[*slot - 1] == node) return slot;
    }
}

// A node's number. A new node gets the next one.
JUDGE_FUNCTION size_t judge_add(struct judge_nodes* nodes, void* node) {
    if (nodes->count == nodes->capacity) {
        nodes->capacity = nodes->capacity ? 2 * nodes->capacity : 16;
        nodes->items = (void**)realloc(nodes->items, nodes->capacity * sizeof(void*));
        free(nodes->slots);
        nodes->slots = (size_t*)calloc(2 * nodes->capacity, sizeof(size_t));
        for (size_t at = 0; at < nodes->count; ++at) *judge_slot(nodes, nodes->items[at]) = at + 1;
    }
    size_t* slot = judge_slot(nodes, node);
    if (!*slot) {
        nodes->items[nodes->count] = node;
        *slot = ++nodes->count;
    }
    return *slot - 1;
}

JUDGE_FUNCTION void judge_clear(struct judge_nodes* nodes) {
    free(nodes->items);
    free(nodes->slots);
    __builtin_memset(nodes, 0, sizeof *nodes);
}

JUDGE_FUNCTION void* judge_link(void) {
    long long index = judge_integer();
    return index < 0 ? NULL : judge_pool.items[index];
}

// Nodes are never freed: the solution may have freed or shared any of them.
JUDGE_FUNCTION void* judge_node(void* (*make)(void), void (*fill)(void*)) {
    size_t first = judge_pool.count;
    for (long long left = judge_integer(); left > 0; --left) judge_add(&judge_pool, make());
    for (size_t index = first; index < judge_pool.count; ++index) fill(judge_pool.items[index]);
    return judge_link();
}

JUDGE_FUNCTION void judge_put_link(const char* before, const void* node) {
    judge_put(before);
    judge_put_integer(node ? (long long)judge_add(&judge_rows, (void*)node) : -1);
}

// Breadth-first: `describe` adds the nodes that a row links to.
JUDGE_FUNCTION void judge_put_node(const void* node, void (*describe)(void*)) {
    judge_put(node ? "{\"nodes\":[" : "null");
    if (!node) return;
    judge_add(&judge_rows, (void*)node);
    for (size_t row = 0; row < judge_rows.count; ++row) {
        void* each = judge_rows.items[row];
        judge_put(row ? ",[" : "[");
        judge_put_integer(judge_pool.count ? (long long)*judge_slot(&judge_pool, each) - 1 : -1);
        judge_put(",");
        describe(each);
        judge_put("]");
    }
    judge_put("]}");
    judge_clear(&judge_rows);
}

#ifdef _WIN32
// <io.h> would take names such as `read` and `open`.
#ifdef __cplusplus
extern "C"
#endif
__declspec(dllimport) int _setmode(int, int);
#endif

JUDGE_FUNCTION int judge_serve(void (*call)(void)) {
#ifdef _WIN32
    _setmode(0, 0x8000);  // Binary mode: a string may hold CRLF or Ctrl-Z.
#endif
    const char* answers = getenv("JUDGE_ANSWERS");
    judge_json = answers ? fopen(answers, "wb") : fdopen(3, "w");
    for (long long calls = judge_integer(); calls > 0; --calls) {
        if (ungetc(getc(stdin), stdin) == EOF) break;
        judge_clear(&judge_pool);
        call();
        judge_put("\n");
        if (fflush(judge_json) != 0) return 1;
    }
    return 0;
}

