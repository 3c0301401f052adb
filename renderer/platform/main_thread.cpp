#include "platform/main_thread.hpp"

#include <sys/syscall.h>
#include <unistd.h>

namespace lucida {

bool is_main_thread() { return syscall(SYS_gettid) == getpid(); }

}  // namespace lucida
