#include <cmath>

#include "commands.hpp"
#include "errors.hpp"
#include "renderer.hpp"

namespace lucida::cli {
namespace {

/// The library takes NaN for a value that is left out.
double or_own(const std::optional<double>& value, const std::string& flag) {
    if (value && std::isnan(*value)) throw BadInput(flag + ": the value must be a number");
    return value.value_or(NAN);
}

}  // namespace

void refocus(const RefocusArguments& arguments) {
    const Renderer renderer(1, {});
    LucidaFilm picture{sizeof picture};
    check(api().refocus(renderer.handle(), arguments.field.c_str(), or_own(arguments.focus, "--focus"),
                        or_own(arguments.aperture, "--aperture"), arguments.image.c_str(), &picture));
}

}  // namespace lucida::cli
