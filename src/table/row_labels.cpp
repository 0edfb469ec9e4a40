#include "table/row_labels.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <utility>

#include "table/text.hpp"

namespace betahat {
namespace {

// These words only lower the evidence that the arithmetic must give.
constexpr std::string_view kSums =
    "total|totals|subtotal|sub-total|sum|all|overall|summe|zwischensumme|gesamt|insgesamt|totale|totaal|totalt|somme|"
    "suma|soma|razem|toplam|итого|всего|σ|合计|合計|总计|小计|小計|";
constexpr std::string_view kMeans = "mean|means|average|avg|mittelwert|durchschnitt|moyenne|media|média|promedio|平均|";
constexpr std::string_view kOtherStatistics =
    "median|min|max|minimum|maximum|range|sd|s.d|std|stdev|dev|deviation|se|sem|error|variance|var|squares|count|n|";

// For each first byte, a bit for each length of the listed words. Most words fail this test, and need no search.
constexpr auto kWordLengths = [] {
  std::array<std::uint16_t, 256> lengths{};
  for (std::string_view words : {kSums, kMeans, kOtherStatistics}) {
    for (; !words.empty(); words.remove_prefix(words.find('|') + 1))
      lengths[static_cast<unsigned char>(words[0])] |= 1 << words.find('|');
  }
  return lengths;
}();

LabelKind classifyWord(std::string_view word) {
  while (word.starts_with('*')) word.remove_prefix(1);
  while (word.ends_with('*') || word.ends_with(':') || word.ends_with('.')) word.remove_suffix(1);
  if (word.empty() || word.size() > 15 || (kWordLengths[static_cast<unsigned char>(word[0])] >> word.size() & 1) == 0)
    return LabelKind::Text;
  if (isAmong(word, kOtherStatistics)) return LabelKind::Statistic;
  return isAmong(word, kSums) ? LabelKind::Sum : isAmong(word, kMeans) ? LabelKind::Mean : LabelKind::Text;
}

// By the last word, as in `Sum of squares` and `North total`, or else by the first.
LabelKind classifyText(std::string_view text) {
  constexpr std::size_t kMaxLabelLength = 60;
  if (text.size() > kMaxLabelLength) return LabelKind::Text;
  const std::string lowerCase = foldCase(text);
  const std::string_view label = lowerCase;
  const LabelKind last = classifyWord(label.substr(label.rfind(' ') + 1));
  const LabelKind first = !containsAny(label, " ") ? last : classifyWord(label.substr(0, label.find(' ')));
  return last != LabelKind::Text || first == LabelKind::Statistic ? last : first;
}

std::string_view getCellText(const Column& column, std::size_t row) {
  if (!std::isnan(column.values[row]))
    return column.kind == ColumnKind::Categorical ? column.levels[static_cast<std::size_t>(column.values[row])]
                                                  : std::string_view();
  if (!column.problem) return {};
  const std::vector<std::size_t>& rows = column.problem->rows;
  const auto found = std::ranges::lower_bound(rows, row);
  return found != rows.end() && *found == row ? column.problem->cells[found - rows.begin()] : std::string_view();
}

}  // namespace

RowLabel findRowLabel(const std::vector<Column>& columns, std::size_t row) {
  RowLabel label;
  bool isFirstColumn = true;
  for (const Column& column : columns) {
    if (column.isEmpty()) continue;
    const std::string_view text = getCellText(column, row);
    LabelKind kind = text.empty() ? LabelKind::None : classifyText(text);
    const bool lacksKey = std::exchange(isFirstColumn, false) && std::isnan(column.values[row]);
    // Where many rows lack it, this one is not set apart by that.
    constexpr std::size_t kMaxRareCount = 3;
    const bool isRare =
        column.missing.size() == 1 && column.missing[0].text.empty() && column.missing[0].count <= kMaxRareCount;
    if (lacksKey)
      kind = std::max(kind, (text.empty() ? isRare : !isDigit(text[0])) ? LabelKind::Irregular : LabelKind::Text);
    if (kind > label.kind) label = {kind, text};
  }
  return label;
}

}  // namespace betahat
