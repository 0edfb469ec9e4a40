#include "inference/new_rows.hpp"

#include <cmath>

#include "base/wording.hpp"
#include "design/catalog.hpp"

namespace betahat {

NewRows::NewRows(const Model& model, const DataSource& data)
    : model_(model),
      values_(model.schema.program, model.schema.rightSteps(), data,
              {findSources(model.schema, model.schema.rightSteps(), data)}),
      encoder_(model.schema, model.layout, values_, Encoder::Form::WithoutResponse),
      projector_(model.solution),
      unseen_(model.schema.factors.size()) {
  for (Index j = 0; j < model.coefficientCount(); ++j) {
    if (!model.solution.isKept(j)) aliased_.push_back(j);
  }
  encoder_.rewind(model.solution.rowPrecision());
}

bool NewRows::next() {
  const Block* block = encoder_.next();
  if (!block) return false;
  projector_.project(*block);
  unusable_.clear();
  for (Index i = 0; i < block->rows && !(unseen_.empty() && aliased_.empty()); ++i) checkRow(i);
  return true;
}

void NewRows::checkRow(Index i) {
  if (const std::size_t factor = encoder_.unknownFactorAt(i); factor != kAbsent) {
    if (unseen_[factor].rows.count == 0) unseen_[factor].firstValue = values_[model_.schema.factors[factor].step].hi[i];
    unseen_[factor].rows.add(rows().rowAt(i));
    unusable_.push_back(i);
    return;
  }
  if (encoder_.hasUnknownCombination(i)) {
    notEstimable_.add(rows().rowAt(i));
    unusable_.push_back(i);
    return;
  }
  // The row must obey each relation that the fitted rows did. The relation is less certain far from those rows.
  const double reach = 1 + std::sqrt(projector_.leverage[i]);
  for (const Index j : aliased_) {
    const SolvedColumn& column = model_.solution.columns[j];
    if (std::abs(projector_.z(i, j)) <= reach * (4 * column.tolerance + 1e-10 * column.norm)) continue;
    notEstimable_.add(rows().rowAt(i));
    unusable_.push_back(i);
    return;
  }
}

void NewRows::addNotes(Notes& notes) const {
  const Schema& schema = model_.schema;
  const auto add = [&](const char* code, const RowTally& tally, std::string_view reason) {
    if (tally.count > 0)
      notes.push_back({code, concat({"There is no prediction for ", rowsText(tally), ": ", reason}), {}, tally.rows});
  };
  add("missing-values", rows().gaps(), "a value that the model needs is missing.");
  for (std::size_t variable = 0; variable < schema.operands.size(); ++variable) {
    const std::size_t index = schema.operands[variable].factor;
    if (index == kAbsent || unseen_[index].rows.count == 0) continue;
    const Factor& factor = schema.factors[index];
    const Expression& origin = *schema.program.steps[factor.step].origin;
    const std::string level =
        levelText(unseen_[index].firstValue, factor, schema, dataLevelsOf(factor, schema, rows()));
    add("unknown-level", unseen_[index].rows,
        concat({model_.formula().variables[variable].label, " has a level that the fit never saw, ",
                unseen_[index].rows.count > 1 ? "such as " : "", inQuotes(level), "."}));
    if (origin.syntax == Syntax::Name) notes.back().column = origin.text;
  }
  add("not-estimable", notEstimable_,
      "the fitted data has no such combination of values, so the mean there depends on a coefficient that has no "
      "estimate.");
}

}  // namespace betahat
