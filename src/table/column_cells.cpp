#include "table/column_cells.hpp"

#include <algorithm>

#include "base/limits.hpp"

namespace betahat {

[[gnu::noinline]] bool ColumnCells::hasFewValues() const {
  TextPool distinctValues;
  distinctValues.reserve(std::min(rowCount_, limits::kCoefficients + 2));
  for (const double& value : values()) {
    if (distinctValues.add(viewBytes(value)) > limits::kCoefficients) return false;
  }
  return true;
}

void ColumnCells::repeatLastCell() {
  if (const auto text = textAt(rowCount_ - 1)) {
    ++counts_[*text];
    ++textCount_;
  }
  values_[rowCount_] = values_[rowCount_ - 1];
  ++rowCount_;
  ++dittoCount_;
}

[[gnu::noinline]] void ColumnCells::addText(std::string_view text) {
  if (isDittoMark(text) && fillsDittoMarks_ && rowCount_ > 0) return repeatLastCell();
  // So many different texts are names, amounts or times, which seldom come again; a table of them all would outgrow
  // the cache. Marks for missing values are short, and do come again.
  constexpr std::size_t kMostRemembered = 8192;
  const bool remembered = texts_.size() < kMostRemembered || text.size() <= 4;
  const bool nearlyAllDiffer = texts_.size() > textCount_ - textCount_ / 16;
  const std::uint32_t index = !remembered && nearlyAllDiffer ? texts_.append(text) : texts_.add(text, remembered);
  if (index == counts_.size()) counts_.push_back(0);
  ++counts_[index];
  ++textCount_;
  values_[rowCount_++] = std::bit_cast<double>(kTextBits | index);
}

Numbers ColumnCells::takeValues(const std::vector<double>& valueOfText) {
  for (std::size_t row = 0; row < rowCount_ && textCount_ > 0; ++row) {
    if (const auto text = textAt(row)) values_[row] = valueOfText[*text];
  }
  return std::move(values_);
}

[[gnu::noinline]] void ColumnCells::addRow(const Cell* cells, std::span<ColumnCells* const> columns) {
  // The first loop makes no call, so it keeps everything in registers.
  std::size_t i = 0;
  for (; i < columns.size() && columns[i] && cells[i].shape < columns[i]->firstSlowShape_; ++i)
    columns[i]->addNumber(cells[i]);
  for (; i < columns.size(); ++i) {
    if (columns[i]) columns[i]->add(cells[i]);
  }
}

}  // namespace betahat
