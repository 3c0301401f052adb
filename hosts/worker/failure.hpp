#pragma once

#include <stdexcept>
#include <string>

#include "lucida.h"

namespace lucida::worker {

/// An error with the status that the host is to see.
class Failure : public std::runtime_error {
public:
    Failure(LucidaStatus status, const std::string& message) : std::runtime_error(message), status_(status) {}
    LucidaStatus status() const { return status_; }

private:
    LucidaStatus status_;
};

/// The other end of a socket is gone.
struct Disconnected {};

/// Returns what `body` returns, or else what `report` makes of the status and the message of its exception.
template <class Body, class Report>
auto attempt(const Body& body, const Report& report) {
    try {
        return body();
    } catch (const Failure& failure) {
        return report(failure.status(), failure.what());
    } catch (const std::bad_alloc&) {
        return report(LUCIDA_OUT_OF_MEMORY, "out of memory");
    } catch (const std::exception& error) {
        return report(LUCIDA_FAILED, error.what());
    }
}

}  // namespace lucida::worker
