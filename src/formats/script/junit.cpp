#include "halflight/formats/script/junit.hpp"

#include "halflight/base/text.hpp"

#include <pugixml.hpp>

#include <sstream>

namespace halflight {

std::string junit_report(const std::vector<ScriptResult>& results) {
    pugi::xml_document document;
    pugi::xml_node suite = document.append_child("testsuites").append_child("testsuite");
    int failures = 0;
    int errors = 0;
    for (const ScriptResult& result : results) {
        pugi::xml_node test = suite.append_child("testcase");
        test.append_attribute("classname") = "halflight";
        test.append_attribute("name") = printable(result.script).c_str();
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
    std::ostringstream text;
    document.save(text, "  ");
    return text.str();
}

} // namespace halflight
