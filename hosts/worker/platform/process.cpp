#include "platform/process.hpp"

#include <array>
#include <cerrno>
#include <climits>
#include <csignal>
#include <cstring>
#include <tuple>

#include <dlfcn.h>
#include <fcntl.h>
#include <gnu/lib-names.h>
#include <link.h>
#include <pthread.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "failure.hpp"

namespace lucida::worker {
namespace {

constexpr int inherited_socket = 3;

/// Found while the library loads, because the host may have named it by a relative path.
const std::string& folder_at_load = *[] {
    Dl_info library{};
    dladdr(&inherited_socket, &library);
    std::array<char, PATH_MAX> path{};
    const std::string file = realpath(library.dli_fname, path.data()) ? path.data() : library.dli_fname;
    return new std::string(file, 0, file.rfind('/'));
}();

const char* dynamic_loader() {
    link_map* loader = nullptr;
    if (void* handle = dlopen(LD_SO, RTLD_LAZY | RTLD_NOLOAD)) {
        dlinfo(handle, RTLD_DI_LINKMAP, static_cast<void*>(&loader));
    }
    return loader ? loader->l_name : LD_SO;
}

class Spawner {
public:
    explicit Spawner(const Descriptor& socket) {
        posix_spawn_file_actions_init(&files_);
        posix_spawn_file_actions_adddup2(&files_, socket.number(), inherited_socket);
        for (int number = 0; number < inherited_socket; ++number) {
            posix_spawn_file_actions_addopen(&files_, number, "/dev/null", O_RDWR, 0);
        }
        posix_spawn_file_actions_addclosefrom_np(&files_, inherited_socket + 1);

        // A process group of its own keeps the terminal's Ctrl-C away.
        posix_spawnattr_init(&attributes_);
        posix_spawnattr_setflags(&attributes_, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);
        sigset_t signals;
        sigemptyset(&signals);
        posix_spawnattr_setsigmask(&attributes_, &signals);
        sigfillset(&signals);
        posix_spawnattr_setsigdefault(&attributes_, &signals);
    }
    Spawner(const Spawner&) = delete;
    Spawner& operator=(const Spawner&) = delete;
    ~Spawner() {
        posix_spawnattr_destroy(&attributes_);
        posix_spawn_file_actions_destroy(&files_);
    }

    /// Returns the new process's id, or minus the code of the error.
    int spawn(std::vector<const char*> command) const {
        command.push_back(nullptr);
        const std::array<char*, 1> no_environment{};
        int id = 0;
        const int code = posix_spawn(&id, command[0], &files_, &attributes_, const_cast<char**>(command.data()),
                                     no_environment.data());
        return code == 0 ? id : -code;
    }

private:
    posix_spawn_file_actions_t files_{};
    posix_spawnattr_t attributes_{};
};

}  // namespace

const std::string& own_folder() { return folder_at_load; }

Descriptor working_folder() {
    // Unlike ".", this name needs no right to search the folder.
    const int flags = O_PATH | O_DIRECTORY | O_CLOEXEC;
    return {open("/proc/thread-self/cwd", flags), "cannot open the working directory"};
}

bool is_main_thread() { return gettid() == getpid(); }

void on_fork_in_child(void (*handler)()) { pthread_atfork(nullptr, nullptr, handler); }

void hold_for_thread(std::shared_ptr<const void> owner) {
    using Held = std::shared_ptr<const void>;
    static const pthread_key_t key = [] {
        pthread_key_t created = 0;
        const int code = pthread_key_create(&created, [](void* held) { delete static_cast<Held*>(held); });
        if (code != 0) fail_with_code(code, "cannot lend memory");
        return created;
    }();
    if (!pthread_getspecific(key) && pthread_setspecific(key, new Held) != 0) throw std::bad_alloc();
    *static_cast<Held*>(pthread_getspecific(key)) = std::move(owner);
}

ChildProcess::ChildProcess(const std::string& program, const std::string& argument, const Descriptor& socket) {
    const Spawner spawner(socket);
    id_ = spawner.spawn({program.c_str(), argument.c_str()});
    // Unzipping may drop the execute bit, and the folder may be read-only. The loader needs only to read the file.
    if (id_ == -EACCES) id_ = spawner.spawn({dynamic_loader(), program.c_str(), argument.c_str()});
    if (id_ < 0) fail_with_code(-id_, "cannot start " + program);
}

void ChildProcess::stop() noexcept {
    std::call_once(stopped_, [this] {
        // If the host reaps every child itself, the id may be another process's by now: look before killing.
        int status = 0;
        int reaped = waitpid(id_, &status, WNOHANG);
        if (reaped == 0) kill(id_, SIGKILL);
        while (reaped == 0 || (reaped < 0 && errno == EINTR)) reaped = waitpid(id_, &status, 0);
        if (reaped == id_) status_ = status;
    });
}

std::string ChildProcess::ending() const {
    if (!status_) return "has ended";
    if (WIFEXITED(*status_)) return "has exited with the status " + std::to_string(WEXITSTATUS(*status_));
    const int signal = WTERMSIG(*status_);
    if (signal == SIGKILL) return "was killed, perhaps because the system ran out of memory";
    const char* cause = sigdescr_np(signal);
    return "was ended by signal " + std::to_string(signal) + " (" + (cause ? cause : "unknown") + ")";
}

Descriptor settle_in() {
    prctl(PR_SET_NAME, "lucida-worker");
    std::signal(SIGXFSZ, SIG_IGN);

    // When memory runs out, the system is to kill this process and not the one with the user's unsaved work.
    if (const int score = open("/proc/self/oom_score_adj", O_WRONLY | O_CLOEXEC); score >= 0) {
        std::ignore = write(score, "1000", 4);
        close(score);
    }

    // The cores are the host's, and not only those of its thread that started this process.
    cpu_set_t cores;
    if (sched_getaffinity(getppid(), sizeof cores, &cores) == 0) sched_setaffinity(0, sizeof cores, &cores);

    const bool is_open = fcntl(inherited_socket, F_SETFD, FD_CLOEXEC) == 0;
    return {is_open ? inherited_socket : -1, "there is no socket to a host"};
}

void enter_folder(const Descriptor& folder) {
    // Where the host may not search, no relative path leads anywhere. Nor does one from a folder of /proc.
    if (fchdir(folder.number()) != 0) std::ignore = chdir("/proc/self/fdinfo");
}

void* library_symbol(const char* path, const char* name) {
    void* library = dlopen(path, RTLD_LAZY | RTLD_LOCAL);
    void* symbol = library ? dlsym(library, name) : nullptr;
    if (!symbol) throw Failure(LUCIDA_FAILED, std::string("cannot load the engine: ") + dlerror());
    return symbol;
}

}  // namespace lucida::worker
