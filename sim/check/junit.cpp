#include "sim/check/junit.h"

#include <fmt/format.h>

#include <pugixml.hpp>
#include <system_error>

#include "sim/core/whole_file.h"

namespace loopsim::check {
namespace {

void add_time(pugi::xml_node node, double seconds) { node.append_attribute("time") = fmt::format("{:.3f}", seconds); }

void add_case(pugi::xml_node suite, const FileResult& result) {
  pugi::xml_node test = suite.append_child("testcase");
  test.append_attribute("name") = result.file;
  test.append_attribute("classname") = result.runtime.empty() ? "loopsim" : "loopsim." + result.runtime;
  test.append_attribute("file") = result.file;
  add_time(test, result.seconds);
  if (!result.why_skipped.empty()) test.append_child("skipped").append_attribute("message") = result.why_skipped;
  if (!result.remarks.empty()) test.append_child("system-out").text() = result.remarks;
  if (result.problems.empty()) return;

  std::string details;
  std::string error_output;
  for (const Problem& problem : result.problems) {
    details += problem.summary + '\n' + problem.diff;
    error_output += problem.error_output;
  }
  pugi::xml_node failure = test.append_child("failure");
  failure.append_attribute("message") = result.problems.front().summary;
  failure.text() = details;
  if (!error_output.empty()) test.append_child("system-err").text() = error_output;
}

}  // namespace

void write_junit(const Report& report, const std::filesystem::path& file) {
  pugi::xml_document document;
  pugi::xml_node all = document.append_child("testsuites");
  pugi::xml_node suite = all.append_child("testsuite");
  for (pugi::xml_node node : {all, suite}) {
    node.append_attribute("name") = "loopsim";
    node.append_attribute("tests") = report.results.size();
    node.append_attribute("failures") = report.count(Verdict::failed);
    node.append_attribute("errors") = 0;
    add_time(node, report.seconds);
  }
  for (const FileResult& result : report.results) add_case(suite, result);

  std::error_code left_to_the_write;
  std::filesystem::create_directories(file.parent_path(), left_to_the_write);
  WholeFile xml(file, "cannot write " + file.string());
  document.save(xml.stream(), "  ");
  xml.commit();
}

}  // namespace loopsim::check
