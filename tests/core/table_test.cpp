// The reader's parts, natively and so under the sanitizers. tests/api has the many kinds of file.
#include <cmath>
#include <string>

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "table/cell_reading.hpp"
#include "table/read_columns.hpp"
#include "table/read_table.hpp"
#include "table/row_reader.hpp"
#include "table/text_pool.hpp"

using namespace betahat;
using namespace std::string_view_literals;
using Texts = std::vector<std::string>;

namespace {

Texts firstRow(std::string_view text, const Dialect& dialect) {
  RowReader reader(text, dialect);
  reader.next();
  Texts texts;
  for (const Cell& cell : reader.cells()) texts.emplace_back(cell.text);
  return texts;
}

std::vector<double> valuesOf(const Column& column) {
  return {column.values.get(), column.values.get() + column.rowCount};
}

}  // namespace

TEST_CASE("a plain number's shape says what its mark can be") {
  CHECK(makeCell("-12").shape == Shape::Whole);
  CHECK(makeCell("0.125").shape == Shape::Point);
  CHECK(makeCell("1.125").shape == Shape::PointOrGroup);
  CHECK(makeCell("1.125e0").shape == Shape::Point);
  CHECK(makeCell("1125,125").shape == Shape::Comma);
  CHECK(makeCell(" 125,125 ").shape == Shape::CommaOrGroup);
  for (const auto text : {"", "-", "1e", "1..2", "1-2"}) CHECK(makeCell(text).shape == Shape::Text);
}

TEST_CASE("plain numbers are correctly rounded") {
  CHECK(makeCell("0.3").value == 0.3);
  CHECK(makeCell("9007199254740993").value == 9007199254740992.0);
  CHECK(makeCell("900719925474099.37").value == 900719925474099.37);
  CHECK(makeCell("-2.2250738585072011e-308").value == -2.2250738585072011e-308);
}

TEST_CASE("a cell has a reading for each convention that it allows") {
  CHECK(readCell("(1,234)", {}).values == std::array{-1234.0, -1.234});
  CHECK(readCell("02/01/1970", {}).values == std::array{1.0, 31.0});
  CHECK(std::isnan(readCell("1.234,5", {}).values[0]));
  CHECK(readCell("29/02/2023", {}).meaning == Meaning::Text);
  CHECK(readCell(std::string(kLongestValue, '0'), {}).values[0] == 0);
}

TEST_CASE("each dialect splits a row in its own way") {
  CHECK(firstRow("a, \"b,\"\"c\"\"\" ,\r\nd", {Split::Delimited, ','}) == Texts{"a", "b,\"c\"", ""});
  CHECK(firstRow("New York  1 2", {Split::Words}) == Texts{"New", "York", "1", "2"});
  CHECK(firstRow("New York  1 2", {Split::WideGaps}) == Texts{"New York", "1 2"});
  CHECK(firstRow("New York  1 2", {Split::Labels}) == Texts{"New York", "1", "2"});
  CHECK(firstRow("Köln 1       2", {Split::FixedWidth, ' ', {{0, 8}, {9, 11}, {12, 14}}}) == Texts{"Köln 1", "", "2"});
}

TEST_CASE("line ends are counted across the blocks of a long text") {
  std::string text;
  for (int i = 0; i < 500; ++i) text += "a\r\nb\rc\n";
  CHECK(countLineEnds(text) == 1500);
}

TEST_CASE("a pool numbers each text once") {
  TextPool pool;
  for (int round = 0; round < 2; ++round) {
    for (std::size_t length = 0; length < 100; ++length) CHECK(pool.add(std::string(length, 'a')) == length);
  }
  CHECK(pool[3] == "aaa");
}

TEST_CASE("numbers met before a column turns out to be text keep their spelling") {
  std::string text = "code,y\n";
  for (int row = 0; row < 300; ++row) text += row < 100 ? "007,1\n" : "abc,2\n";
  const Table table = readTable(text, {});
  CHECK(table.rowCount == 300);
  CHECK(table.columns[0].levels == Texts{"007", "abc"});
}

TEST_CASE("a column of very many texts still has each level once") {
  std::string text = "name,y\n";
  for (int row = 0; row < 40'000; ++row) text += "name " + std::to_string(row % 20'000) + ",1\n";
  const Table table = readTable(text, {});
  CHECK(table.columns[0].levels.size() == 20'000);
  CHECK(table.columns[0].values[39'999] == table.columns[0].values[19'999]);
  CHECK(table.columns[0].notes.empty());
}

TEST_CASE("a row of the wrong length is refused by its line") {
  CHECK_THROWS_WITH(readTable("x;y\r\n1;2\r\n\r\n3\r\n4;5", {}), Catch::Matchers::ContainsSubstring("line 4"));
}

TEST_CASE("strings are matched to fitted levels, and new ones follow") {
  const Texts levels{"Male", "F"};
  const Column column = readCells("F\0 male\0f\0"sv, {.kind = ColumnKind::Categorical, .levels = &levels}, {});
  CHECK(column.levels == Texts{"Male", "F", "f"});
  CHECK(valuesOf(column) == std::vector<double>{1, 0, 2});
}
