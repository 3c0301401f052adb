#pragma once

#include <stdexcept>
#include <string>
#include <vector>

namespace lucida::cli {

/// The arguments or the files that they name are at fault: exit status 2. Any other exception is status 1.
class BadInput : public std::runtime_error {
public:
    using runtime_error::runtime_error;
};

/// Says that `name` is no `what`, and which of the valid names is nearest. There must be one.
BadInput misspelt(std::string_view what, std::string_view name, const std::vector<std::string>& valid);

}  // namespace lucida::cli
