/* Takes steps through the C ABI, and prints the seconds of each on a line.
 *
 *   bench_host liblucida.so open load scene.yaml set render.samples 4 commit render save out.png
 */
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "lucida.h"

static const char* library_path;
static const LucidaApi* api;
static LucidaRenderer renderer;

static void fail(const char* message) {
    fprintf(stderr, "%s\n", message);
    exit(EXIT_FAILURE);
}

static void check(LucidaStatus status) {
    if (status != LUCIDA_OK) fail(api->last_error());
}

static void finish(LucidaStatus start) {
    check(start);
    check(api->wait(renderer, -1));
}

static void open_renderer(void) {
    void* library = dlopen(library_path, RTLD_LAZY);
    LucidaEntry get_api = NULL;
    if (library) *(void**)&get_api = dlsym(library, LUCIDA_ENTRY_NAME);
    if (!get_api) fail(dlerror());
    api = get_api(LUCIDA_API_ID);
    check(api->create_renderer(NULL, &renderer));
}

static void read_pass(const char* pass) {
    LucidaFilm film = {sizeof film};
    check(api->read_film(renderer, pass, &film));
}

static LucidaNode create_object(const char* type) {
    LucidaNode node = 0;
    check(api->create_node(renderer, "object", type, NULL, &node));
    return node;
}

static void make_small_calls(size_t count) {
    const LucidaNode ball = create_object("sphere");
    const double radius = 2;
    for (size_t call = 0; call < count; ++call)
        check(api->set_value(renderer, ball, "radius", LUCIDA_FLOAT64, &radius, 1));
}

static void set_positions(size_t count) {
    float* positions = calloc(3 * count, sizeof *positions);
    check(api->set_value(renderer, create_object("mesh"), "positions", LUCIDA_FLOAT32, positions, 3 * count));
    free(positions);
}

static char** words;

static const char* next_word(void) {
    if (!*words) fail("an argument is missing");
    return *words++;
}

static void take_step(const char* verb) {
    if (strcmp(verb, "open") == 0) {
        open_renderer();
    } else if (!api) {
        fail("the first step must be open");
    } else if (strcmp(verb, "load") == 0) {
        finish(api->start_load(renderer, next_word()));
    } else if (strcmp(verb, "set") == 0) {
        const char* key = next_word();
        check(api->set_yaml(renderer, key, next_word()));
    } else if (strcmp(verb, "commit") == 0) {
        finish(api->start_commit(renderer));
    } else if (strcmp(verb, "render") == 0) {
        finish(api->start_render(renderer));
    } else if (strcmp(verb, "read") == 0) {
        read_pass(next_word());
    } else if (strcmp(verb, "denoise") == 0) {
        check(api->set_development(renderer, 0, LUCIDA_DENOISE_ALWAYS));
        read_pass("color");
    } else if (strcmp(verb, "save") == 0) {
        check(api->save_image(renderer, next_word()));
    } else if (strcmp(verb, "refocus") == 0) {
        LucidaFilm film = {sizeof film};
        check(api->refocus(renderer, NULL, 2, 0.1, NULL, &film));
    } else if (strcmp(verb, "calls") == 0) {
        make_small_calls(strtoul(next_word(), NULL, 10));
    } else if (strcmp(verb, "positions") == 0) {
        set_positions(strtoul(next_word(), NULL, 10));
    } else {
        fail("there is no such step");
    }
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

int main(int count, char** arguments) {
    words = arguments + (count > 0);
    library_path = next_word();
    while (*words) {
        const double start = now();
        take_step(next_word());
        printf("%.6f\n", now() - start);
    }
    return EXIT_SUCCESS;
}
