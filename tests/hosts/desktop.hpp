#pragma once

#include <functional>
#include <optional>

#include "hosts/ppm.hpp"
#include "hosts/user.hpp"

namespace lucida {

/// Whether it comes true within a time that only a fault would use up.
bool eventually(const std::function<bool()>& condition);

/// A user with an X server of their own, on which `lucida view` is the only window. It skips the test where there
/// is no Xvfb, no xdotool or no viewer.
class Desktop : public User {
public:
    Desktop();
    ~Desktop();

    /// Starts `lucida view`, and points at its window.
    void open(const Words& arguments);
    /// Runs xdotool. WINDOW stands for the viewer's.
    void act(Words commands) const;
    Ppm screenshot() const;

    std::optional<Process> viewer;

private:
    /// The command, in this desktop's environment.
    Words here(const Words& command) const;

    TemporaryFolder server_folder_;
    std::optional<Process> server_;
    std::string display_;
    std::string window_;
};

}  // namespace lucida
