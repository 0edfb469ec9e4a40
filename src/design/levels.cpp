#include "design/levels.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <map>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "base/wording.hpp"

namespace betahat {
namespace {

ColumnKind kindOf(const Factor& factor, const Schema& schema) {
  const Step& step = schema.program.steps[factor.step];
  return step.operation == Operation::Column ? schema.sources[step.origin->column].kind : ColumnKind::Numeric;
}

std::string dateText(double days) {
  const std::chrono::year_month_day date{std::chrono::sys_days{std::chrono::days{static_cast<int>(days)}}};
  const auto twoDigits = [](unsigned part) { return std::to_string(100 + part).substr(1); };
  return concat(
      {std::to_string(int{date.year()}), "-", twoDigits(unsigned{date.month()}), "-", twoDigits(unsigned{date.day()})});
}

// `factor()` around a categorical column states that its texts are levels.
void checkFactorSource(const Variable& variable, const Step& step, const UsedRows& rows) {
  if (step.operation != Operation::Column) return;
  const ColumnInfo info = rows.data().info(rows.sourceOf(step.origin->column));
  const bool isExplicit = info.kind == ColumnKind::Categorical && variable.expression.isCall("factor");
  if (info.factorProblem && !isExplicit) throw Error(*info.factorProblem);
}

void moveToFront(Factor& factor, const std::string& level, const std::string& column) {
  const auto found = findColumn(level, factor.levels);
  if (!found) {
    std::vector<std::string> levels = factor.levels;
    for (auto& known : levels) known = inQuotes(known);
    throw Error("bad-option", concat({"The reference level ", inQuotes(level), " does not occur in ", inQuotes(column),
                                      " among the rows used. Its levels are ", listed(levels), "."}));
  }
  for (std::size_t i = *found; i > 0; --i) {
    factor.levels[i].swap(factor.levels[i - 1]);
    if (!factor.values.empty()) std::swap(factor.values[i], factor.values[i - 1]);
  }
}

}  // namespace

std::vector<std::string> dataLevelsOf(const Factor& factor, const Schema& schema, const UsedRows& rows) {
  if (kindOf(factor, schema) != ColumnKind::Categorical) return {};
  return rows.data().levels(rows.sourceOf(schema.program.steps[factor.step].origin->column));
}

std::string levelText(double value, const Factor& factor, const Schema& schema,
                      const std::vector<std::string>& dataLevels) {
  const Step& step = schema.program.steps[factor.step];
  const ColumnKind kind = kindOf(factor, schema);
  const bool isWhole = value == std::floor(value);
  if (kind == ColumnKind::Categorical) {
    if (isWhole && value >= 0 && value < dataLevels.size()) return dataLevels[static_cast<std::size_t>(value)];
    throw Error("bad-table", concat({"The values of ", inQuotes(step.origin->text), " must be indexes into its ",
                                     counted(dataLevels.size(), "level"), ", but one is ", numberText(value), "."}));
  }
  if (step.origin->syntax == Syntax::Comparison) return value != 0 ? "TRUE" : "FALSE";
  return kind == ColumnKind::Date && isWhole && std::abs(value) < 1e6 ? dateText(value) : numberText(value);
}

void LevelCollector::add(const double* values, Index count) {
  for (Index i = 0; i < count; ++i) {
    if (index_.find(values[i]) != LevelIndex::kUnknown) continue;
    if (seen_.size() == limits::kCoefficients) {
      throw Error("too-large",
                  concat({variable_->label, " has more than ", grouped(limits::kCoefficients),
                          " levels, which is the limit on coefficients. If it identifies rows, leave it out."}));
    }
    index_.add(values[i], 0);
    seen_.push_back(values[i]);
  }
}

void LevelCollector::settle(Factor& factor, const Schema& schema, const UsedRows& rows) const {
  checkFactorSource(*variable_, schema.program.steps[factor.step], rows);
  const auto dataLevels = dataLevelsOf(factor, schema, rows);
  const bool isText = kindOf(factor, schema) == ColumnKind::Categorical;
  std::map<std::pair<double, std::string>, std::string> sorted;
  for (const double value : seen_) {
    const std::string text = levelText(value, factor, schema, dataLevels);
    // The order of UTF-8 bytes is that of code points.
    sorted[{isText ? 0 : value, concat({foldCase(text), {"\0", 1}, text})}] = text;
  }
  for (const auto& [key, text] : sorted) {
    factor.levels.push_back(text);
    if (!isText) factor.values.push_back(key.first);
  }
  if (factor.levels.size() > 1) return;
  throw Error("one-level",
              concat({variable_->label, " has only the level ", inQuotes(factor.levels[0]),
                      " in the rows used, so there is nothing to compare it with. Remove it from the formula."}));
}

void applyReferences(Schema& schema, const References& references, const DataSource& data, Notes& notes) {
  const Formula& formula = *schema.formula;
  for (const auto& [name, level] : references) {
    const bool isLabel = std::ranges::find(formula.variables, name, &Variable::label) != formula.variables.end();
    const std::string& column =
        isLabel ? name : data.names()[requireColumn(name, data.names(), "(in the option reference)")];
    bool applied = false;
    for (std::size_t i = 0; i < formula.variables.size(); ++i) {
      if (schema.operands[i].factor == kAbsent) continue;
      Factor& factor = schema.factors[schema.operands[i].factor];
      const Step& step = schema.program.steps[factor.step];
      if (formula.variables[i].label != name && (step.operation != Operation::Column || step.origin->text != column))
        continue;
      moveToFront(factor, level, column);
      applied = true;
    }
    const auto isColumn = [&](std::size_t place) { return formula.columns[place].name == column; };
    if (applied || std::ranges::none_of(schema.predictors, isColumn)) continue;
    notes.push_back(
        {"unused-reference",
         concat({inQuotes(column), " is used as a number, so its reference level has no effect. Write factor(",
                 quoteName(column), ") to use it as categories."}),
         column});
  }
}

LevelIndex indexOf(const Factor& factor, const Schema& schema, const UsedRows& rows) {
  LevelIndex index;
  for (std::size_t code = 0; code < factor.values.size(); ++code) index.add(factor.values[code], code);
  std::map<std::string, std::size_t> codes;
  for (std::size_t code = factor.values.size(); code < factor.levels.size(); ++code) codes[factor.levels[code]] = code;
  const auto dataLevels = dataLevelsOf(factor, schema, rows);
  for (std::size_t value = 0; value < dataLevels.size(); ++value) {
    if (const auto found = codes.find(dataLevels[value]); found != codes.end()) index.add(value, found->second);
  }
  return index;
}

}  // namespace betahat
