#pragma once

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "support/process.hpp"

namespace lucida {

using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::Equals;
using Words = std::vector<std::string>;

/// Someone at a shell, in a folder with scene.yaml in it.
struct User {
    User() {
        folder.write("scene.yaml", R"(
            camera: {position: [0, 0, 4], look_at: [0, 0, 0]}
            film: {size: [24, 16]}
            render: {samples: 3}
            environment: {color: 0.5}
            objects: [{type: sphere, radius: 1, material: {type: diffuse, color: [0.8, 0.4, 0.2]}}]
        )");
    }

    Process start(Words arguments, Process::Errors errors) const {
        arguments.insert(arguments.begin(), LUCIDA_PROGRAM);
        return {std::move(arguments), folder, errors};
    }
    Outcome run(Words arguments) const { return start(std::move(arguments), Process::Errors::to_pipe).finish(); }

    /// The standard output of a run that must succeed with no message.
    std::string output_of(Words arguments) const {
        const Outcome outcome = run(std::move(arguments));
        CHECK_THAT(outcome.errors, Equals(""));
        REQUIRE(outcome.status == 0);
        return outcome.output;
    }

    void check_refused(Words arguments, const std::string& cause) const {
        CAPTURE(arguments);
        const Outcome outcome = run(std::move(arguments));
        CHECK(outcome.status == 2);
        CHECK_THAT(outcome.errors, ContainsSubstring(cause));
        CHECK_THAT(outcome.output, Equals(""));
    }

    TemporaryFolder folder;
};

}  // namespace lucida
