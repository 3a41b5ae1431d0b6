/// @file
/// A web page of the class's commonest mistakes. It names no student, so it can be shown in class.
#pragma once

#include <string>
#include <vector>

#include "common/classroom/marks.h"

namespace warpbook {

std::string mistakes_page(const std::vector<Mark>& marks, const Assignment& assignment);

}  // namespace warpbook
