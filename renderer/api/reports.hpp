// The JSON documents that the ABI hands out.
#pragma once

#include "api/renderer.hpp"

namespace lucida::api {

std::string types_as_json(const OwnCatalog& catalog);
std::string statistics_as_json(const Statistics& statistics);

}  // namespace lucida::api
