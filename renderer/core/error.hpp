#pragma once

#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

namespace lucida {

/// Where something was written. What a host set through the ABI has no file; line 0 means the whole file.
struct Location {
    std::shared_ptr<const std::string> file;
    int line = 0;
    int column = 0;

    static Location of_file(std::string path) { return {std::make_shared<const std::string>(std::move(path))}; }
};

/// "file:line:column: message", with as much of the place as is known.
std::string located(const Location& where, std::string_view message);

/// The user's input is at fault. Any other exception is a failure of the renderer or of the machine.
class InputError : public std::runtime_error {
public:
    InputError(const Location& where, std::string_view message) : std::runtime_error(located(where, message)) {}
};

/// Text in quotes, cut short and with control characters escaped, so that it is safe in a message.
std::string in_quotes(std::string_view text);

/// "unknown `what` 'name'", followed by the nearest of the valid names, or by all of them if none is near.
std::string unknown_name(std::string_view what, std::string_view name, std::span<const std::string_view> valid);

}  // namespace lucida
