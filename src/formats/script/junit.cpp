#include "halflight/formats/script/junit.hpp"

#include "halflight/base/text.hpp"

#include <fmt/format.h>
#include <pugixml.hpp>

#include <sstream>

namespace halflight {

std::string junit_report(const std::vector<TestResult>& results) {
    pugi::xml_document document;
    pugi::xml_node suite = document.append_child("testsuites").append_child("testsuite");
    int failures = 0;
    int errors = 0;
    double seconds = 0;
    for (const TestResult& result : results) {
        pugi::xml_node test = suite.append_child("testcase");
        test.append_attribute("classname") = "halflight";
        test.append_attribute("name") = printable(result.name).c_str();
        test.append_attribute("time") = fmt::format("{:.6f}", result.seconds).c_str();
        seconds += result.seconds;
        if (result.error) {
            ++errors;
            test.append_child("error").append_attribute("message") = result.error->c_str();
        } else if (!result.failures.empty()) {
            ++failures;
            pugi::xml_node failure = test.append_child("failure");
            failure.append_attribute("message") = result.failures.front().c_str();
            std::string all;
            for (const std::string& line : result.failures) all += line + '\n';
            failure.text() = all.c_str();
        }
    }
    suite.append_attribute("name") = "halflight";
    suite.append_attribute("tests") = static_cast<int>(results.size());
    suite.append_attribute("failures") = failures;
    suite.append_attribute("errors") = errors;
    suite.append_attribute("time") = fmt::format("{:.6f}", seconds).c_str();
    std::ostringstream text;
    document.save(text, "  ");
    return text.str();
}

} // namespace halflight
