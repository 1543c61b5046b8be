#pragma once

#include <string_view>

namespace loopsim::report {

// The page on either side of its data. tools/compile/bundle_page.mjs makes them from sim/report/page.
extern const std::string_view page_before_data;
extern const std::string_view page_after_data;

}  // namespace loopsim::report
