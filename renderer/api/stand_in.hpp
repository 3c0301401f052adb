#pragma once

#include "core/document.hpp"
#include "core/monitor.hpp"

namespace lucida::api {

/// Puts the integrator that last worked in the place of a plugin's that has failed. That holds until a document is
/// committed that chooses another integrator, or in which the failed one was edited.
class StandIn {
public:
    /// What to compile for a document, and the note that this has succeeded.
    Document applied_to(Document document) const;
    void note_commit(Document document);
    const Document& committed() const { return committed_; }

    /// After a render with this integrator.
    void note_success(const std::string& integrator);
    /// Returns whether another can take its place.
    bool note_failure(const std::string& integrator);

    /// Before a render.
    void warn(Monitor& monitor) const;

private:
    bool is_needed_for(const Document& document) const;

    Document committed_;
    /// That of the integrator that draws in the place of the committed document's, or empty.
    std::string name_;
    /// Those that have worked and not failed since, the latest last.
    std::vector<std::string> working_;
};

}  // namespace lucida::api
