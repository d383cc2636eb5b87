// The checker's side of the journal: one JSON object a line, which judge/json.cpp reads.
//
// It is a file of its own, so nothing that the reader's code prints can be taken for a verdict.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

namespace grader {

struct Field {
    Field(std::string_view key, std::string_view text);
    Field(std::string_view key, long long number);

    std::string json;
};

void record(std::string_view event, std::initializer_list<Field> fields = {});

}  // namespace grader
