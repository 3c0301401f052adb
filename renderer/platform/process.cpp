#include "platform/process.hpp"

#include <sys/syscall.h>
#include <unistd.h>

namespace lucida {

bool is_main_thread() { return syscall(SYS_gettid) == getpid(); }

long process_id() { return getpid(); }

}  // namespace lucida
