#include "core/error.hpp"

#include <algorithm>

#include <OpenImageIO/strutil.h>
#include <fmt/format.h>

namespace lucida {
namespace {

constexpr std::size_t longest_quote = 200;
constexpr std::size_t most_names_listed = 24;

/// Two swapped letters count as one slip.
std::size_t distance_between(std::string_view a, std::string_view b) {
    const std::string first = OIIO::Strutil::lower(a.substr(0, longest_quote));
    const std::string second = OIIO::Strutil::lower(b.substr(0, longest_quote));
    const std::size_t edits = OIIO::Strutil::edit_distance(first, second);
    return edits == 2 && std::ranges::is_permutation(first, second) ? 1 : edits;
}

}  // namespace

std::string located(const Location& where, std::string_view message) {
    if (!where.file) return std::string(message);
    if (where.line == 0) return fmt::format("{}: {}", *where.file, message);
    return fmt::format("{}:{}:{}: {}", *where.file, where.line, std::max(where.column, 1), message);
}

std::string in_quotes(std::string_view text) {
    const auto continues_character = [](char byte) { return (byte & 0xc0) == 0x80; };
    std::size_t end = std::min(text.size(), longest_quote);
    while (end > 0 && end < text.size() && continues_character(text[end])) --end;

    std::string result = "'";
    for (const char byte : text.substr(0, end)) {
        const auto code = static_cast<unsigned char>(byte);
        result += code < 0x20 || code == 0x7f ? fmt::format("\\x{:02x}", code) : std::string(1, byte);
    }
    return result + (end < text.size() ? "...'" : "'");
}

std::string unknown_name(std::string_view what, std::string_view name, std::span<const std::string_view> valid) {
    std::string message = fmt::format("unknown {} {}", what, in_quotes(name));
    if (valid.empty()) return message;

    const std::string_view nearest =
        std::ranges::min(valid, {}, [&](std::string_view other) { return distance_between(name, other); });
    const bool is_near = 2 * distance_between(name, nearest) <= std::max(name.size(), nearest.size());
    if (is_near || valid.size() > most_names_listed)
        return fmt::format("{}; did you mean {}?", message, in_quotes(nearest));
    return fmt::format("{}; choose from {}", message, OIIO::Strutil::join(valid, ", "));
}

}  // namespace lucida
