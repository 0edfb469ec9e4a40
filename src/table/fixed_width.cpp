#include "table/fixed_width.hpp"

#include <algorithm>

#include "table/sample.hpp"

namespace betahat {
namespace {

std::vector<Extent> extentsOf(std::string_view line, std::span<const Cell> words) {
  std::vector<Extent> extents(words.size());
  const char* counted = line.data();
  std::size_t place = 0;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string_view word = words[i].text;
    extents[i].begin = place += characterCount(std::string_view(counted, word.data() - counted));
    extents[i].end = place += characterCount(word);
    counted = word.data() + word.size();
  }
  return extents;
}

// Negative where they lie apart.
std::ptrdiff_t overlap(Extent a, Extent b) {
  return static_cast<std::ptrdiff_t>(std::min(a.end, b.end)) - static_cast<std::ptrdiff_t>(std::max(a.begin, b.begin));
}

// The first row of the run that has about as many values as rows further down.
std::size_t findFirstDataRow(const std::vector<SampleRow>& rows) {
  const std::size_t typical = rows[2 * rows.size() / 3].values;
  std::size_t first = 0;
  while (first + 1 < rows.size() && (rows[first].isComment || rows[first].values == 0 ||
                                     2 * rows[first].values < typical || rows[first + 1].values == 0)) {
    ++first;
  }
  return first;
}

std::vector<Extent> findOccupied(std::span<const SampleRow> rows) {
  std::string occupied;
  for (const SampleRow& row : rows) {
    for (const Extent word : extentsOf(row.line, row.cells)) {
      occupied.resize(std::max(occupied.size(), word.end + 1));
      std::fill_n(&occupied[word.begin], word.end - word.begin, 1);
    }
  }
  std::vector<Extent> columns;
  for (std::size_t begin = occupied.find(1); begin != std::string::npos; begin = occupied.find(1, columns.back().end)) {
    columns.push_back({begin, occupied.find('\0', begin)});
  }
  return columns;
}

struct Usage {
  std::size_t filled = 0;
  std::size_t text = 0;
};

std::vector<Usage> usageOf(std::span<const SampleRow> rows, const std::vector<Extent>& columns) {
  std::vector<Usage> usage(columns.size());
  for (const SampleRow& row : rows) {
    const auto texts = textsInColumns(row.line, row.cells, columns);
    for (std::size_t i = 0; i < columns.size(); ++i) {
      usage[i].filled += !texts[i].empty();
      usage[i].text += classOf(makeCell(texts[i]), {}) == CellClass::Text;
    }
  }
  return usage;
}

}  // namespace

std::vector<std::string_view> textsInColumns(std::string_view line, std::span<const Cell> words,
                                             const std::vector<Extent>& columns) {
  const std::vector<Extent> extents = extentsOf(line, words);
  std::vector<std::size_t> places(words.size());
  std::size_t column = 0;
  for (std::size_t i = 0; i < words.size(); ++i) {
    while (column + 1 < columns.size() &&
           (columns[column + 1].begin <= extents[i].begin ||
            overlap(extents[i], columns[column + 1]) > overlap(extents[i], columns[column]))) {
      ++column;
    }
    places[i] = column;
  }
  // A word over no column, such as the first of `Body weight` above narrow numbers, goes with the word beside it.
  const auto adrift = [&](std::size_t i) { return overlap(extents[i], columns[places[i]]) <= 0; };
  const auto joinsNext = [&](std::size_t i) {
    return i + 1 < words.size() && extents[i + 1].begin == extents[i].end + 1;
  };
  for (std::size_t i = 1; i < words.size(); ++i) {
    if (adrift(i) && joinsNext(i - 1) && !joinsNext(i)) places[i] = places[i - 1];
  }
  for (std::size_t i = words.size(); i-- > 0;) {
    if (adrift(i) && joinsNext(i) && (i == 0 || !joinsNext(i - 1))) places[i] = places[i + 1];
  }

  std::vector<std::string_view> texts(columns.size());
  for (std::size_t i = 0; i < words.size(); ++i) {
    std::string_view& text = texts[places[i]];
    text = {text.empty() ? words[i].text.data() : text.data(), words[i].text.data() + words[i].text.size()};
  }
  return texts;
}

std::optional<Dialect> findFixedWidths(std::string_view text) {
  const Dialect words{Split::Words};
  Sample sample(text, words, {});
  std::vector<SampleRow>& rows = sample.rows;
  const auto unsuited = [](const SampleRow& row) { return row.line.find_first_of("\t\"") != std::string_view::npos; };
  while (!rows.empty() && (rows.back().values == 0 || isFootnote(rows.back().line))) rows.pop_back();
  if (rows.size() < 2 || std::ranges::any_of(rows, unsuited)) return std::nullopt;

  const std::size_t first = findFirstDataRow(rows);
  const auto body = std::span(rows).subspan(first);
  const auto padded = [](const SampleRow& row) { return row.line.find("  ") != std::string_view::npos; };
  const std::vector<Extent> pieces = findOccupied(body);
  if (pieces.size() < 2 || pieces.size() > 1000 || std::ranges::none_of(body, padded)) return std::nullopt;

  std::size_t above = first;
  if (above > 1 && isUnitsRow(rows[above - 1])) --above;
  std::vector<std::string_view> names(pieces.size());
  if (above > 0) names = textsInColumns(rows[above - 1].line, rows[above - 1].cells, pieces);

  // Labels that all have a space in one place fall into pieces, of which only the first has a name or is well filled.
  const std::vector<Usage> usage = usageOf(body, pieces);
  Dialect dialect{.split = Split::FixedWidth, .columns = {pieces[0]}};
  const bool headed = !names.back().empty();
  bool inText = 2 * usage[0].text > usage[0].filled;
  for (std::size_t i = 1; i < pieces.size(); ++i) {
    const bool sparse = 2 * usage[i].filled < body.size();
    const bool stray = names[i].empty() && (above > 0 || sparse);
    if (stray && inText && pieces[i].begin == pieces[i - 1].end + 1 && (sparse || headed || usage[i].text > 0)) {
      dialect.columns.back().end = pieces[i].end;
      continue;
    }
    if (stray && (sparse || headed)) return std::nullopt;
    dialect.columns.push_back(pieces[i]);
    inText = 2 * usage[i].text > usage[i].filled;
  }
  // One row that stops early may have lost a number; several show that blanks are how this text marks a gap.
  const auto stopsEarly = [&](const SampleRow& row) {
    return textsInColumns(row.line, row.cells, dialect.columns).back().empty();
  };
  const auto hasBlank = [&](const Usage& column) { return column.filled < body.size(); };
  dialect.openEnded =
      inText || std::ranges::count_if(body, stopsEarly) > 1 || std::any_of(usage.begin(), usage.end() - 1, hasBlank);
  return dialect;
}

}  // namespace betahat
