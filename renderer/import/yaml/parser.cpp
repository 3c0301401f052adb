#include "import/yaml/parser.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <utility>

#include <fmt/format.h>
#include <yaml.h>

#include "import/yaml/tree_builder.hpp"
#include "platform/file.hpp"

namespace lucida::yaml {
namespace {

constexpr std::uintmax_t largest_file = std::uintmax_t{256} << 20;

/// libyaml refuses a tab on a blank line, and a comment that is not in UTF-8. Neither can change a scene.
void mend_line_ends(std::string& text) {
    for (std::size_t start = 0; start < text.size();) {
        std::size_t end = start;
        std::size_t content_end = start;
        char quote = 0;
        for (bool in_comment = false; end < text.size() && text[end] != '\n' && text[end] != '\r'; ++end) {
            const char byte = text[end];
            in_comment |= byte == '#' && quote == 0 && (end == start || content_end < end);
            if (in_comment || byte == ' ' || byte == '\t') continue;
            if (byte == '"' || byte == '\'') quote = quote == 0 ? byte : quote == byte ? '\0' : quote;
            content_end = end + 1;
        }
        for (char& byte : std::span(text).subspan(content_end, end - content_end)) {
            if (byte == '\t' || static_cast<unsigned char>(byte) >= 0x80) byte = ' ';
        }
        start = end + 1;
    }
}

std::string_view text_of(const yaml_char_t* text) { return text ? reinterpret_cast<const char*>(text) : ""; }

bool is_null(std::string_view text) {
    return text.empty() || text == "~" || text == "null" || text == "Null" || text == "NULL";
}

class Parser {
public:
    Parser(std::string text, Location origin, bool has_lines, Monitor& monitor)
        : text_(std::move(text)), has_lines_(has_lines), monitor_(monitor) {
        tree_.origin = std::move(origin);
        // libyaml decodes UTF-16 itself, and its bytes mean nothing one by one.
        if (!text_.starts_with("\xff\xfe") && !text_.starts_with("\xfe\xff")) mend_line_ends(text_);
        if (yaml_parser_initialize(&parser_) == 0) throw std::bad_alloc();
        yaml_parser_set_input_string(&parser_, reinterpret_cast<const unsigned char*>(text_.data()), text_.size());
    }
    Parser(const Parser&) = delete;
    Parser& operator=(const Parser&) = delete;
    ~Parser() { yaml_parser_delete(&parser_); }

    Tree parse() && {
        for (std::size_t offset = 0;;) {
            yaml_event_t event;
            if (yaml_parser_parse(&parser_, &event) == 0) fail();
            const std::unique_ptr<yaml_event_t, decltype(&yaml_event_delete)> owner(&event, yaml_event_delete);
            if (event.type == YAML_STREAM_END_EVENT) break;
            // It reads a block of the text at a time.
            if (std::exchange(offset, parser_.offset) != parser_.offset) {
                monitor_.throw_if_cancelled();
                monitor_.set_progress(static_cast<double>(offset) / static_cast<double>(text_.size() + 1));
            }
            handle(event);
        }
        if (tree_.records.empty()) tree_.records.emplace_back();
        return std::move(tree_);
    }

private:
    int line_of(const yaml_mark_t& mark) const { return has_lines_ ? static_cast<int>(mark.line) + 1 : 0; }
    static int column_of(const yaml_mark_t& mark) { return static_cast<int>(mark.column) + 1; }
    Location place_of(const yaml_mark_t& mark) const { return {tree_.origin.file, line_of(mark), column_of(mark)}; }

    void handle(const yaml_event_t& event) {
        const auto& data = event.data;
        switch (event.type) {
            case YAML_SCALAR_EVENT: return add_scalar(event);
            case YAML_ALIAS_EVENT: return add_alias(event);
            case YAML_SEQUENCE_START_EVENT:
                return builder_.open(start(Shape::list, event, data.sequence_start.tag, data.sequence_start.anchor));
            case YAML_MAPPING_START_EVENT:
                return builder_.open(start(Shape::map, event, data.mapping_start.tag, data.mapping_start.anchor));
            case YAML_SEQUENCE_END_EVENT:
            case YAML_MAPPING_END_EVENT: return builder_.close();
            case YAML_DOCUMENT_END_EVENT: has_ended_ = true; break;
            default: break;
        }
    }

    void add_scalar(const yaml_event_t& event) {
        const auto& scalar = event.data.scalar;
        const std::string_view text = text_of(scalar.value);
        const bool is_nothing = scalar.plain_implicit != 0 && is_null(text);
        // A closing `---` makes an empty document, which is harmless.
        if (is_nothing && has_ended_) return;
        if (text.size() != scalar.length) throw InputError(place_of(event.start_mark), "this text holds a zero byte");
        TreeBuilder::Start leaf = start(is_nothing ? Shape::nothing : Shape::scalar, event, scalar.tag, scalar.anchor);
        leaf.quoted = scalar.style != YAML_PLAIN_SCALAR_STYLE;
        builder_.add_leaf(leaf, text);
    }

    void add_alias(const yaml_event_t& event) {
        const std::string name(text_of(event.data.alias.anchor));
        const auto anchor = anchors_.find(name);
        if (anchor == anchors_.end() || has_ended_) {
            throw InputError(place_of(event.start_mark),
                             "this alias's anchor is not defined above it: " + in_quotes(name));
        }
        builder_.add_alias(place_of(event.start_mark), anchor->second);
    }

    TreeBuilder::Start start(Shape shape, const yaml_event_t& event, const yaml_char_t* tag,
                             const yaml_char_t* anchor) {
        const yaml_mark_t& mark = event.start_mark;
        if (has_ended_) throw InputError(place_of(mark), "the scene has ended, and a second YAML document starts here");
        if (tag && text_of(tag) != "!" && !text_of(tag).starts_with("tag:yaml.org,2002:")) {
            throw InputError(place_of(mark), fmt::format("unknown tag {}", in_quotes(text_of(tag))));
        }
        if (anchor) anchors_[std::string(text_of(anchor))] = ++anchor_count_;
        return {shape, false, line_of(mark), column_of(mark), anchor ? anchor_count_ : 0};
    }

    [[noreturn]] void fail() const {
        if (parser_.error == YAML_MEMORY_ERROR) throw std::bad_alloc();
        if (parser_.error == YAML_READER_ERROR) fail_as_not_text();
        const std::string_view context = parser_.context ? parser_.context : "";
        const bool is_at_end = parser_.eof != 0 && parser_.unread <= 1;
        if (context.ends_with("quoted scalar") && is_at_end) {
            throw InputError(place_of(parser_.context_mark), "syntax error: this quote is never closed");
        }
        const std::optional<Element> open = builder_.innermost();
        const bool is_unclosed = is_at_end && parser_.problem_mark.index == parser_.mark.index;
        if (open && context.starts_with("while parsing a flow") && (is_unclosed || !context.ends_with("node"))) {
            const bool in_list = open->is(Shape::list);
            const std::string start =
                fmt::format(" in the {} that starts on line {}", in_list ? "list" : "map", open->where().line);
            throw InputError(
                is_unclosed ? open->where() : place_of(parser_.problem_mark),
                fmt::format("syntax error: expected ',' or '{}'{}", in_list ? ']' : '}', has_lines_ ? start : ""));
        }
        // The scanner gives up on a key without a colon only on a later line.
        const yaml_mark_t& mark = context.ends_with("simple key") ? parser_.context_mark : parser_.problem_mark;
        throw InputError(place_of(mark), "syntax error: " + explain(context, mark.line));
    }

    std::string explain(std::string_view context, std::size_t line_number) const {
        std::string problem = parser_.problem;
        std::size_t line_start = 0;
        for (std::size_t i = 0; i < line_number; ++i) line_start = text_.find('\n', line_start) + 1;
        const std::string_view line = std::string_view(text_).substr(line_start);
        if (text_.find(":\u00a0") < text_.find('\n', line_start)) {
            return "a colon on or above this line is followed by a no-break space; use a plain one";
        }
        if (line.find('\t') < line.find_first_not_of(" \t")) return "indent with spaces, not with tabs";
        if (problem.ends_with("any token") || problem.ends_with("node content"))
            return "this character cannot start a value";
        if (problem.ends_with("':'") || problem.ends_with("this context") ||
            context.starts_with("while parsing a block")) {
            return problem + "; check the indentation, and that each key ends in a colon and a space";
        }
        return problem;
    }

    [[noreturn]] void fail_as_not_text() const {
        const std::string_view before = std::string_view(text_).substr(0, parser_.problem_offset);
        const Location where = place_of({.line = static_cast<std::size_t>(std::ranges::count(before, '\n')),
                                         .column = before.size() - (before.rfind('\n') + 1)});
        const bool is_control = std::string_view(parser_.problem).starts_with("control");
        throw InputError(
            where, "this is not YAML text: " +
                       (is_control ? fmt::format("it has the control character '\\x{:02x}'", parser_.problem_value)
                                   : "it is not in UTF-8"));
    }

    std::string text_;
    bool has_lines_;
    Monitor& monitor_;
    yaml_parser_t parser_{};
    Tree tree_;
    TreeBuilder builder_{tree_};
    /// The number of the latest anchor of each name.
    std::unordered_map<std::string, std::size_t> anchors_;
    std::size_t anchor_count_ = 0;
    bool has_ended_ = false;
};

std::string contents_of(const std::string& path, const Location& origin) {
    if (const auto cause = why_unreadable(path)) throw InputError(origin, "cannot read the scene: " + *cause);
    const std::uintmax_t size = std::filesystem::file_size(path);
    if (size > largest_file) {
        throw InputError(
            origin, fmt::format("the scene is larger than {} MiB; put its meshes in model files", largest_file >> 20));
    }
    std::string text(size, '\0');
    if (!std::ifstream(path, std::ios::binary).read(text.data(), std::ssize(text))) {
        throw InputError(origin, "cannot read the scene to its end");
    }
    return text;
}

}  // namespace

Tree parse_file(const std::string& path, Monitor& monitor) {
    const Location origin = Location::of_file(path);
    Tree tree = Parser(contents_of(path, origin), origin, true, monitor).parse();
    tree.folder = std::filesystem::path(path).parent_path().string();
    return tree;
}

Tree parse_text(std::string_view text, std::string_view name) {
    Monitor unwatched;
    return Parser(std::string(text), Location::of_file(std::string(name)), false, unwatched).parse();
}

}  // namespace lucida::yaml
