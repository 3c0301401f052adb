/* A host in plain C, for the tests that need a process of their own: c_host LIBRARY SCENARIO SCENE */
#include <dirent.h>
#include <dlfcn.h>
#include <fenv.h>
#include <malloc.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#ifdef __SSE__
#include <xmmintrin.h>
#endif

#include "lucida.h"

static const char* library_path;
static const char* scene_path;
static void* library;
static const LucidaApi* api;
static LucidaRenderer renderer;

static void expect(int holds, const char* otherwise) {
    if (holds) return;
    fprintf(stderr, "%s\n", otherwise);
    _exit(1);
}

static void ok(LucidaStatus status) { expect(status == LUCIDA_OK, api->last_error()); }

static void open_renderer(void) {
    library = dlopen(library_path, RTLD_NOW | RTLD_LOCAL);
    expect(library != NULL, "cannot open the library");
    LucidaEntry get_api = NULL;
    *(void**)&get_api = dlsym(library, LUCIDA_ENTRY_NAME);
    expect(!get_api(NULL) && !get_api("lucida.api/0"), "an unknown id gave a table");
    api = get_api(LUCIDA_API_ID);
    expect(api->size == sizeof *api, "the table has another size");

    const LucidaOptions options = {sizeof options, 64};
    ok(api->create_renderer(&options, &renderer));
}

static void start_rendering(const char* samples) {
    open_renderer();
    ok(api->start_load(renderer, scene_path));
    ok(api->wait(renderer, -1));
    ok(api->set_yaml(renderer, "render.samples", samples));
    ok(api->start_commit(renderer));
    ok(api->wait(renderer, -1));
    ok(api->start_render(renderer));
}

/* Returns the FNV-1a hash of the pixels. */
static uint32_t render_and_unload(void) {
    start_rendering("2");
    ok(api->wait(renderer, -1));
    LucidaFilm film = {sizeof film};
    ok(api->read_film(renderer, "color", &film));
    uint32_t hash = 2166136261U;
    for (size_t i = 0; i < sizeof(float) * film.width * film.height * film.channels; ++i) {
        hash = (hash ^ ((const unsigned char*)film.pixels)[i]) * 16777619U;
    }
    ok(api->destroy_renderer(renderer));
    dlclose(library);
    return hash;
}

static void render(void) {
    struct sigaction before[NSIG] = {0};
    struct sigaction after = {0};
    for (int number = 1; number <= SIGSYS; ++number) sigaction(number, NULL, &before[number]);
    printf("%08x\n", (unsigned)render_and_unload());
    for (int number = 1; number <= SIGSYS; ++number) {
        sigaction(number, NULL, &after);
        expect(after.sa_handler == before[number].sa_handler, "a signal handler was changed");
    }
}

static void render_pinned(void) {
    cpu_set_t one_core;
    CPU_ZERO(&one_core);
    CPU_SET(sched_getcpu(), &one_core);
    expect(sched_setaffinity(0, sizeof one_core, &one_core) == 0, "cannot pin the process");
    render();
}

static void render_trapping(void) {
    const int traps = FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW;
    feenableexcept(traps);
#ifdef __SSE__
    const unsigned flush_denormals = 0x8040;
    _mm_setcsr(_mm_getcsr() | flush_denormals);
    render();
    expect((_mm_getcsr() & flush_denormals) == flush_denormals, "denormals are no longer flushed");
    expect(fegetexcept() == traps, "the traps were changed");
#else
    render();
#endif
}

static int count_entries(const char* path) {
    DIR* folder = opendir(path);
    expect(folder != NULL, "cannot list a folder");
    int count = 0;
    while (readdir(folder)) ++count;
    closedir(folder);
    return count;
}

/* A leak of one film a round would be 2 MB. */
static void reload(void) {
    const uint32_t first = render_and_unload();
    for (int round = 0; round < 10; ++round) render_and_unload();
    const size_t bytes = mallinfo2().uordblks;
    const int files = count_entries("/proc/self/fd");
    for (int round = 0; round < 100; ++round) expect(render_and_unload() == first, "the pixels changed");
    expect(mallinfo2().uordblks < bytes + 200000, "memory leaks");
    expect(count_entries("/proc/self/fd") == files, "files leak");
    expect(count_entries("/proc/self/task") < sysconf(_SC_NPROCESSORS_ONLN) + 20, "threads leak");
}

/* Runs after the static objects made since its atexit are destroyed, and leaves a task time to crash on them. */
static void clean_up_late(void) {
    usleep(20000);
    expect(api->destroy_renderer(renderer) == LUCIDA_BAD_HANDLE, "exit left a renderer");
}

static void exit_in_render(void) {
    atexit(clean_up_late);
    start_rendering("100000000");
    expect(api->wait(renderer, 0.02) == LUCIDA_RUNNING, "the render has ended");
}

static void exit_in_load(void) {
    open_renderer();
    atexit(clean_up_late);
    ok(api->start_load(renderer, scene_path));
    api->wait(renderer, 0.01);
}

static void* call_exit(void* unused) {
    (void)unused;
    exit(0);
}

static void exit_from_thread(void) {
    exit_in_render();
    pthread_t thread = 0;
    pthread_create(&thread, NULL, call_exit, NULL);
    pthread_join(thread, NULL);
}

static void unload_in_render(void) {
    exit_in_render();
    dlclose(library);
    usleep(20000);
}

int main(int count, char** arguments) {
    const struct {
        const char* name;
        void (*run)(void);
    } scenarios[] = {{"render", render},
                     {"pinned", render_pinned},
                     {"trapping", render_trapping},
                     {"reload", reload},
                     {"exit", exit_in_render},
                     {"exit-in-load", exit_in_load},
                     {"exit-from-thread", exit_from_thread},
                     {"unload", unload_in_render}};
    expect(count == 4, "usage: c_host LIBRARY SCENARIO SCENE");
    library_path = arguments[1];
    scene_path = arguments[3];
    for (size_t i = 0; i < sizeof scenarios / sizeof *scenarios; ++i) {
        if (strcmp(scenarios[i].name, arguments[2]) != 0) continue;
        scenarios[i].run();
        return 0;
    }
    return 2;
}
