#include "import/yaml/parser.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <sstream>

#include <fmt/format.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include "import/yaml/tree_builder.hpp"
#include "platform/file.hpp"

namespace lucida::yaml {
namespace {

constexpr std::uintmax_t largest_file = std::uintmax_t{256} << 20;
constexpr int longest_run_of_brackets = 1000;
constexpr const char* stray_character = "this character cannot start a value";

/// YAML lets a carriage return alone end a line, but yaml-cpp would run a comment on past it.
/// It also overlooks an unclosed quote if the text ends in a line break.
void mend_line_ends(std::string& text) {
    for (std::size_t at = text.find('\r'); at != std::string::npos; at = text.find('\r', at + 1)) {
        if (text[at + 1] != '\n') text[at] = '\n';
    }
    text.erase(text.find_last_not_of(" \t\r\n") + 1);
}

class Parser final : YAML::EventHandler {
public:
    Parser(Location origin, bool has_lines, Monitor& monitor) : has_lines_(has_lines), monitor_(monitor) {
        tree_.origin = std::move(origin);
    }

    Tree parse(std::string text) && {
        // yaml-cpp decodes UTF-16 itself, and its bytes mean nothing one by one.
        if (!text.starts_with("\xff\xfe") && !text.starts_with("\xfe\xff")) {
            mend_line_ends(text);
            screen(text);
        }
        length_ = text.size();
        std::istringstream stream(std::move(text));
        try {
            YAML::Parser parser(stream);
            while (parser.HandleNextDocument(*this)) ++documents_;
        } catch (const YAML::Exception& error) {
            const YAML::Mark mark = error.msg == YAML::ErrorMsg::EOF_IN_SCALAR ? last_mark_ : error.mark;
            throw InputError(place_of(mark), "syntax error: " + explain(error, stream.view()));
        }
        if (tree_.records.empty()) tree_.records.emplace_back();
        return std::move(tree_);
    }

private:
    Location place_of(const YAML::Mark& mark) const {
        return {tree_.origin.file, has_lines_ ? mark.line + 1 : 0, mark.column + 1};
    }

    /// yaml-cpp takes some control characters for the end of the text, and holds a whole run of opening brackets in
    /// memory before it reports the first.
    void screen(std::string_view text) const {
        YAML::Mark mark;
        int brackets = 0;
        for (const char& byte : text) {
            if (static_cast<unsigned char>(byte) < ' ' && byte != '\t' && byte != '\n' && byte != '\r') {
                throw InputError(place_of(mark),
                                 "this is not YAML text: it has the control character " + in_quotes({&byte, 1}));
            }
            if (byte == ']' || byte == '}' || byte == '#') brackets = 0;
            if ((byte == '[' || byte == '{') && ++brackets > longest_run_of_brackets) fail_as_too_deep(place_of(mark));
            mark.line += byte == '\n' ? 1 : 0;
            mark.column = byte == '\n' ? 0 : mark.column + 1;
        }
    }

    std::string explain(const YAML::Exception& error, std::string_view text) const {
        if (error.msg == YAML::ErrorMsg::EOF_IN_SCALAR) return "a quote after this place is never closed";
        if (error.msg == YAML::ErrorMsg::UNKNOWN_TOKEN) return stray_character;
        const std::optional<Element> open = builder_.innermost();
        const bool in_list = error.msg == YAML::ErrorMsg::END_OF_SEQ_FLOW;
        if (open && (in_list || error.msg == YAML::ErrorMsg::END_OF_MAP_FLOW)) {
            return fmt::format("expected ',' or '{}'{}", in_list ? ']' : '}',
                               has_lines_ ? fmt::format(" in the {} that starts on line {}", in_list ? "list" : "map",
                                                        open->where().line)
                                          : "");
        }
        const auto line_start = static_cast<std::size_t>(std::max(error.mark.pos - error.mark.column, 0));
        const std::string_view line = text.substr(std::min(line_start, text.size()));
        if (text.find(":\u00a0") < text.find('\n', line_start)) {
            return "a colon on or above this line is followed by a no-break space; use a plain one";
        }
        if (line.find('\t') < line.find_first_not_of(" \t")) return "indent with spaces, not with tabs";
        if (error.msg == YAML::ErrorMsg::END_OF_MAP || error.msg == YAML::ErrorMsg::END_OF_SEQ ||
            error.msg == YAML::ErrorMsg::MAP_VALUE) {
            return error.msg + "; check the indentation, and that each key ends in a colon and a space";
        }
        return error.msg;
    }

    [[noreturn]] void fail_as_second_document(const YAML::Mark& mark) const {
        throw InputError(place_of(mark), "the scene has ended, and a second YAML document starts here");
    }

    Tree::Record start(Shape shape, const YAML::Mark& mark, std::string_view tag) {
        last_mark_ = mark;
        monitor_.throw_if_cancelled();
        monitor_.set_progress(std::min(mark.pos / static_cast<double>(length_ + 1), 1.0));
        if (documents_ > 0) fail_as_second_document(mark);
        if (tag != "?" && tag != "!" && !tag.starts_with("tag:yaml.org,2002:")) {
            throw InputError(place_of(mark), fmt::format("unknown tag {}", in_quotes(tag)));
        }
        return {
            .shape = shape, .quoted = tag == "!", .line = has_lines_ ? mark.line + 1 : 0, .column = mark.column + 1};
    }

    /// A closing `---` makes one empty document, which is harmless. A stray comma makes them without end.
    void OnDocumentStart(const YAML::Mark& mark) override {
        if (documents_ > 0 && mark.pos == document_start_) {
            throw InputError(place_of(mark), fmt::format("syntax error: {}", stray_character));
        }
        if (documents_ > 1) fail_as_second_document(mark);
        document_start_ = mark.pos;
    }
    void OnDocumentEnd() override {}
    void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        if (documents_ == 0) builder_.add_leaf(start(Shape::nothing, mark, "?"), {}, anchor);
    }
    void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override { builder_.add_alias(place_of(mark), anchor); }
    void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  const std::string& text) override {
        builder_.add_leaf(start(Shape::scalar, mark, tag), text, anchor);
    }
    void OnSequenceStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                         YAML::EmitterStyle::value /*style*/) override {
        builder_.open(start(Shape::list, mark, tag), anchor);
    }
    void OnSequenceEnd() override { builder_.close(); }
    void OnMapStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                    YAML::EmitterStyle::value /*style*/) override {
        builder_.open(start(Shape::map, mark, tag), anchor);
    }
    void OnMapEnd() override { builder_.close(); }

    bool has_lines_;
    Monitor& monitor_;
    Tree tree_;
    TreeBuilder builder_{tree_};
    std::size_t length_ = 0;
    YAML::Mark last_mark_;
    int documents_ = 0;
    int document_start_ = 0;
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
    Tree tree = Parser(origin, true, monitor).parse(contents_of(path, origin));
    tree.folder = std::filesystem::path(path).parent_path().string();
    return tree;
}

Tree parse_text(std::string_view text, std::string_view name) {
    Monitor unwatched;
    return Parser(Location::of_file(std::string(name)), false, unwatched).parse(std::string(text));
}

}  // namespace lucida::yaml
