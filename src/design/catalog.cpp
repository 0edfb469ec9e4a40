#include "design/catalog.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>

#include "base/limits.hpp"
#include "base/wording.hpp"

namespace betahat {
namespace {

class DataCatalog final : public ColumnCatalog {
 public:
  DataCatalog(const DataSource& data, std::size_t weights, Notes& notes)
      : data_(data), weights_(weights), notes_(notes) {}

  const std::vector<std::string>& names() const override { return data_.names(); }
  bool isCategorical(std::size_t column) const override { return data_.info(column).kind == ColumnKind::Categorical; }

  bool inDot(std::size_t column) override {
    verdicts_.resize(names().size(), Verdict::Unseen);
    if (verdicts_[column] == Verdict::Unseen) {
      const std::string_view reason = reasonToSkip(column);
      verdicts_[column] = reason.empty() ? Verdict::Included : Verdict::Skipped;
      const std::string& name = names()[column];
      if (!reason.empty())
        notes_.push_back(
            {"skipped-column", concat({"The . leaves out ", inQuotes(name), ", which ", reason, "."}), name});
    }
    return verdicts_[column] == Verdict::Included;
  }

 private:
  enum class Verdict : char { Unseen, Included, Skipped };

  std::string_view reasonToSkip(std::size_t column) const {
    if (column == weights_) return "holds the weights";
    const ColumnInfo info = data_.info(column);
    if (info.rowLabels) return "labels the rows";
    const std::size_t present = countPresent(column, info.levelCount + 1);
    if (present > info.levelCount || data_.rowCount() == 0) return {};
    if (present > 0) return "labels the rows: its text differs in each";
    return info.problem ? "" : "has no values";
  }

  /// Stops once there are enough.
  std::size_t countPresent(std::size_t column, std::size_t enough) const {
    std::array<double, 256> buffer;
    std::size_t present = 0;
    for (std::size_t first = 0, count = 0; first < data_.rowCount() && present < enough; first += count) {
      count = std::min(std::min(first + enough, buffer.size()), data_.rowCount() - first);
      const auto values = std::span(buffer).first(count);
      data_.read(column, first, values);
      present += std::ranges::count_if(values, [](double value) { return !std::isnan(value); });
    }
    return present;
  }

  const DataSource& data_;
  std::size_t weights_;
  Notes& notes_;
  std::vector<Verdict> verdicts_;
};

ColumnKind soundKind(std::size_t column, const DataSource& data) {
  const ColumnInfo info = data.info(column);
  if (info.problem) throw Error(*info.problem);
  return info.kind;
}

/// A simulation or a bootstrap fits one formula thousands of times, and parsing it is a sixth of a small fit.
class LastFormula {
 public:
  std::shared_ptr<const Formula> parse(std::string_view text, const DataSource& data, std::size_t weights,
                                       Notes& notes) {
    if (auto held = formula_; held && held->text == text && names_ == data.names() && stands(*held, data, weights))
      return held;
    const std::size_t notesBefore = notes.size();
    auto parsed = std::make_shared<const Formula>(parseAgainst(text, data, weights, notes));
    // With no note, any `.` took every column, so that `stands` asks about all that the parser did.
    if (notes.size() > notesBefore) return parsed;
    formula_ = nullptr;
    names_ = data.names();
    return formula_ = parsed;
  }

 private:
  static bool stands(const Formula& formula, const DataSource& data, std::size_t weights) {
    Notes unheard;
    DataCatalog catalog(data, weights, unheard);
    return std::ranges::all_of(formula.columns, [&](const MentionedColumn& column) {
      return catalog.isCategorical(column.source) == column.categorical &&
             (!column.inDot || catalog.inDot(column.source));
    });
  }

  std::shared_ptr<const Formula> formula_;
  std::vector<std::string> names_;
};

}  // namespace

Formula parseAgainst(std::string_view text, const DataSource& data, std::size_t weights, Notes& notes,
                     FormulaVersion version) {
  if (data.names().size() > limits::kColumns) {
    throw Error("too-large",
                concat({"The data has more than the limit of ", counted(limits::kColumns, "column"), "."}));
  }
  DataCatalog catalog(data, weights, notes);
  return parseFormula(text, catalog, notes, version);
}

Schema compileAgainst(std::string_view text, const DataSource& data, std::size_t weights, Notes& notes) {
  static LastFormula last;
  auto formula = last.parse(text, data, weights, notes);
  std::vector<std::size_t> used;
  used.reserve(formula->columns.size());
  collectColumns(formula->response.expression, used);
  for (const auto* variables : {&formula->variables, &formula->offsets}) {
    for (const auto& variable : *variables) collectColumns(variable.expression, used);
  }
  for (const std::size_t place : used) soundKind(formula->columns[place].source, data);
  std::vector<ColumnKind> kinds;
  kinds.reserve(formula->columns.size());
  for (const auto& column : formula->columns) kinds.push_back(data.info(column.source).kind);
  return compileSchema(std::move(formula), kinds);
}

std::size_t findWeights(std::string_view name, const DataSource& data) {
  const std::size_t column = requireColumn(name, data.names(), "(in the option weights)");
  if (soundKind(column, data) == ColumnKind::Numeric) return column;
  throw Error("bad-value",
              concat({"The weights must be numbers, but ", inQuotes(name), " is not a column of numbers."}));
}

void requireRow(std::string_view option, std::size_t row, const DataSource& data) {
  if (row < data.rowCount()) return;
  throw Error("bad-option", concat({option, " holds ", std::to_string(row), ", but the data has ",
                                    counted(data.rowCount(), "row"), ", and indexes count from 0."}));
}

std::vector<std::size_t> findSources(const Schema& schema, const std::vector<std::size_t>& steps,
                                     const DataSource& data) {
  std::vector<std::size_t> sources(schema.sources.size(), kAbsent);
  const auto needed = schema.program.neededFor(steps);
  for (std::size_t i = 0; i < needed.size(); ++i) {
    const Step& step = schema.program.steps[i];
    if (!needed[i] || step.operation != Operation::Column) continue;
    const std::size_t place = step.origin->column;
    sources[place] = requireColumn(step.origin->text, data.names(), "in this data, and the model needs it");
    const bool wasCategorical = schema.sources[place].kind == ColumnKind::Categorical;
    if ((soundKind(sources[place], data) == ColumnKind::Categorical) == wasCategorical) continue;
    throw Error("bad-value", concat({inQuotes(step.origin->text), " held ", wasCategorical ? "categories" : "numbers",
                                     " when the model was fitted, and must here too."}));
  }
  return sources;
}

}  // namespace betahat
