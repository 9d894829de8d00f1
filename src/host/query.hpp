#pragma once

#include "halflight/host/database.hpp"

#include <SQLiteCpp/SQLiteCpp.h>
#include <SQLiteCpp/VariadicBind.h>
#include <fmt/format.h>

namespace halflight {

inline constexpr int kDatabaseFormat = 3;

template <class... Columns>
std::vector<std::tuple<Columns...>> HostDatabase::query(const char* sql, const auto&... values) try {
    SQLite::Statement statement(*database_, sql);
    if constexpr (sizeof...(values) > 0) SQLite::bind(statement, values...);
    std::vector<std::tuple<Columns...>> rows;
    while (statement.executeStep()) {
        [[maybe_unused]] int column = 0;
        std::apply([&](Columns&... value) { ((value = statement.getColumn(column++).operator Columns()), ...); },
                   rows.emplace_back());
    }
    return rows;
} catch (const SQLite::Exception& error) {
    throw UserError(fmt::format("the database in {}: {}", state_.string(), error.what()));
}

template <class Column>
std::optional<Column> HostDatabase::first(const char* sql, const auto&... values) {
    const auto rows = query<Column>(sql, values...);
    return rows.empty() ? std::nullopt : std::optional(std::get<0>(rows[0]));
}

} // namespace halflight
