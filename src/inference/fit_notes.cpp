#include "inference/fit_notes.hpp"

#include <algorithm>
#include <cmath>

#include "base/wording.hpp"
#include "formula/terms.hpp"
#include "inference/empty_cells.hpp"
#include "inference/near_collinearity.hpp"

namespace betahat {
namespace {

/// The right side of an equation such as `b = 1 - a`; empty for 0.
std::string relationText(const Model& model, WideView relation, Index column) {
  constexpr int kMostShown = 12;
  std::string text;
  int shown = 0;
  for (Index j = 0; j < column; ++j) {
    if (relation.hi[j] == 0) continue;
    if (shown++ == kMostShown) return concat({text, " + …"});
    const double value = std::ldexp(relation.hi[j], model.layout.exponentOf(column) - model.layout.exponentOf(j));
    const bool isIntercept = model.layout.columns[j].term == kAbsent;
    const std::string size = numberText(std::abs(value), isIntercept && j + 1 == column ? 15 : 6);
    text += value < 0 ? (text.empty() ? "-" : " - ") : (text.empty() ? "" : " + ");
    text += isIntercept ? size : size == "1" ? model.nameOf(j) : concat({size, "*", model.nameOf(j)});
  }
  return text;
}

Note aliasedNote(const Model& model, const Estimates& estimates, Index column) {
  const std::string name = model.nameOf(column);
  const std::string relation = relationText(model, estimates.relationOf(column), column);
  const Slot& slot = model.layout.slotOf(column);
  const bool isEmptyCell = relation.empty() && slot.monomial.empty();
  const std::string reason = isEmptyCell ? "no row has this combination of levels"
                                         : concat({"in every row, ", name, " = ", relation.empty() ? "0" : relation});
  return {"aliased", concat({name, " has no estimate, because ", reason, "."}), name};
}

Note createNearCollinearNote(const Model& model, const NearRelation& relation) {
  constexpr std::size_t kMaxShownTerms = 12;
  // Enough for any simplified coefficient, and few enough to hide the rounding of its binary value.
  constexpr int kShownDigits = 14;
  std::string text = relation.constant == 0 ? "" : numberText(relation.constant, kShownDigits);
  for (std::size_t k = 0; k < std::min(relation.terms.size(), kMaxShownTerms); ++k) {
    const auto& [column, coefficient] = relation.terms[k];
    const std::string size = numberText(std::abs(coefficient), kShownDigits);
    text += coefficient < 0 ? (text.empty() ? "-" : " - ") : (text.empty() ? "" : " + ");
    text += size == "1" ? model.nameOf(column) : concat({size, "*", model.nameOf(column)});
  }
  const std::string name = model.nameOf(relation.column);
  return {"near-collinear",
          concat({name, " = ", text, relation.terms.size() > kMaxShownTerms ? " + …" : "",
                  " to within the rounding of the data (root mean square difference ", numberText(relation.rmsError, 2),
                  "). Only rounding error separates the coefficients of these columns. Remove one of them."}),
          name};
}

/// R's coding drops a factor's reference level from a term whose rest is within any earlier term. If that term has a
/// further numeric variable, as `x:z` has for `x:group`, it does not make up for the lost column.
void addCodingNotes(const Model& model, Notes& notes) {
  const Formula& formula = model.formula();
  const auto isFactor = [&](std::size_t variable) { return model.schema.operands[variable].factor != kAbsent; };
  for (std::size_t term = 0; term < formula.terms.size(); ++term) {
    auto coding = model.layout.slotOf(model.layout.termStarts[term]).codings.begin();
    for (const std::size_t variable : formula.terms[term]) {
      if (!isFactor(variable) || !(coding++)->skipped) continue;
      Term rest = formula.terms[term];
      std::erase(rest, variable);
      const auto makesUp = [&](const Term& other) {
        return contains(other, rest) && std::ranges::all_of(other, [&](std::size_t v) {
                 return isFactor(v) || std::ranges::count(rest, v) > 0;
               });
      };
      if (rest.empty() || std::any_of(formula.terms.begin(), formula.terms.begin() + term, makesUp)) continue;
      notes.push_back(
          {"reference-matters",
           concat({"As in R, ", formula.labelOf(formula.terms[term]), " has no column for the reference level of ",
                   formula.variables[variable].label, ", so the fit may depend on which level that is. Add the term ",
                   formula.labelOf(rest), " to give every level its own."})});
      return;
    }
  }
}

bool hasConstantResponse(const Model& model, const Estimates& estimates) {
  return model.schema.constantResponse ||
         (model.response().determined && model.spansConstant() && estimates.centredEffects.hi.isZero(0));
}

}  // namespace

void addFitNotes(const Model& model, const Estimates& estimates, Notes& notes) {
  for (const Index column : addEmptyCellNote(model, estimates, notes))
    notes.push_back(aliasedNote(model, estimates, column));
  for (const auto& relation : findNearRelations(model, estimates))
    notes.push_back(createNearCollinearNote(model, relation));
  addCodingNotes(model, notes);
  if (!model.spansConstant()) {
    notes.push_back(
        {"uncentered",
         "The model goes through the origin, so its sums of squares, R² and F are taken about 0, not about the "
         "mean. They cannot be compared with those of a model that has an intercept."});
  }
  if (hasConstantResponse(model, estimates)) {
    notes.push_back({"constant-response",
                     concat({model.formula().response.label, model.formula().offsets.empty() ? "" : " less the offset",
                             " is the same in every row, so there is no variation to explain, and R² is undefined."})});
  }
  if (model.dfResidual() == 0) {
    notes.push_back(
        {"no-residual-df",
         "There are as many coefficients as rows, so the model passes through every row and nothing is left "
         "to estimate its error from. Add rows, or remove terms."});
  } else if (model.response().determined) {
    notes.push_back({"exact-fit",
                     "The model fits every row exactly, but for rounding. So s and the standard errors are 0, and no "
                     "test is possible."});
  }
}

}  // namespace betahat
