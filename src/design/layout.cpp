#include "design/layout.hpp"

#include <algorithm>
#include <utility>

#include "base/limits.hpp"
#include "base/wording.hpp"
#include "design/centring.hpp"
#include "design/nested_columns.hpp"
#include "formula/terms.hpp"

namespace betahat {
namespace {

/// A factor loses its reference level where the rest of its term is within an earlier term, which then spans it.
bool isContrasted(const Formula& formula, std::size_t term, std::size_t variable, Contrasts contrasts) {
  Term rest = formula.terms[term];
  std::erase(rest, variable);
  if (contrasts == Contrasts::WhereMarginIsTerm)
    return rest.empty() ? formula.intercept : std::ranges::find(formula.terms, rest) != formula.terms.end();
  const auto spans = [&](const Term& earlier) { return contains(earlier, rest); };
  return rest.empty() || std::any_of(formula.terms.begin(), formula.terms.begin() + term, spans);
}

[[noreturn]] void refuseSize(const std::string& label) {
  throw Error("too-large",
              concat({"With ", label, " the model has more than the limit of ", grouped(limits::kCoefficients),
                      " coefficients. Use fewer terms, or merge some levels."}));
}

/// `lacksConstant` says that the next factor is to stand in for the intercept, by keeping all its levels.
void addTerm(DesignLayout& layout, const Schema& schema, std::size_t term, Contrasts contrasts, bool& lacksConstant) {
  const Term& variables = schema.formula->terms[term];
  const std::size_t first = layout.columns.size();
  std::vector<Coding> codings;
  const bool hasNestedFactor = std::ranges::any_of(variables, [&](std::size_t variable) {
    const std::size_t factor = schema.operands[variable].factor;
    return factor != kAbsent && schema.factors[factor].isNested();
  });
  std::size_t count = 1;
  for (const std::size_t variable : variables) {
    const Operand& operand = schema.operands[variable];
    if (operand.factor != kAbsent) {
      const std::size_t skipped =
          !std::exchange(lacksConstant, false) && isContrasted(*schema.formula, term, variable, contrasts);
      codings.push_back({operand.factor, skipped, schema.factors[operand.factor].levels.size() - skipped, count});
    }
    count *= operand.factor == kAbsent ? operand.monomials.size() : hasNestedFactor ? 1 : codings.back().width;
    if (first + count > limits::kCoefficients) refuseSize(schema.formula->labelOf(variables));
  }
  if (hasNestedFactor) {
    if (!addNestedColumns(layout, schema, term, codings, count)) refuseSize(schema.formula->labelOf(variables));
    return;
  }

  const std::size_t firstSlot = layout.slots.size();
  for (std::size_t index = 0; index < count; ++index) {
    // The first variable changes fastest.
    DesignColumn column{.term = term, .slot = firstSlot};
    Monomial monomial;
    std::size_t rest = index, slots = 1, cells = 1;
    auto coding = codings.begin();
    for (const std::size_t variable : variables) {
      const Operand& operand = schema.operands[variable];
      const bool isFactor = operand.factor != kAbsent;
      const std::size_t width = isFactor ? coding->width : operand.monomials.size();
      const std::size_t pick = rest % width;
      rest /= width;
      column.picks.push_back(isFactor ? pick + (coding++)->skipped : pick);
      (isFactor ? column.cell : column.slot) += pick * (isFactor ? cells : slots);
      (isFactor ? cells : slots) *= width;
      if (!isFactor) multiplyInto(monomial, operand.monomials[pick]);
    }
    if (column.cell == 0) layout.slots.push_back({std::move(monomial), codings, first + index});
    layout.columns.push_back(std::move(column));
  }
}

void addPlainColumn(DesignLayout& layout, Monomial monomial) {
  layout.columns.push_back({.slot = layout.slots.size()});
  layout.slots.push_back({.monomial = std::move(monomial), .firstColumn = layout.columns.size() - 1});
}

}  // namespace

std::size_t Slot::columnOf(std::size_t cell) const {
  if (!cellColumns.empty()) return cellColumns[cell];
  std::size_t column = firstColumn;
  for (const auto& coding : codings) {
    column += cell % coding.width * coding.stride;
    cell /= coding.width;
  }
  return column;
}

void multiplyInto(Monomial& product, const Monomial& monomial) {
  for (const auto& power : monomial) {
    const auto place = std::ranges::lower_bound(product, power.base, {}, &Power::base);
    if (place != product.end() && place->base == power.base)
      place->degree += power.degree;
    else
      product.insert(place, power);
  }
}

DesignLayout layOut(const Schema& schema, Contrasts contrasts) {
  const Formula& formula = *schema.formula;
  DesignLayout layout;
  layout.slots.reserve(formula.terms.size() + 2);
  layout.columns.reserve(formula.terms.size() + 2);
  layout.termStarts.reserve(formula.terms.size() + 1);
  if (formula.intercept) addPlainColumn(layout, {});
  bool lacksConstant = !formula.intercept;
  for (std::size_t term = 0; term < formula.terms.size(); ++term) {
    layout.termStarts.push_back(layout.columns.size());
    addTerm(layout, schema, term, contrasts, lacksConstant);
  }
  layout.coefficientCount = layout.columns.size();
  layout.termStarts.push_back(layout.coefficientCount);
  addPlainColumn(layout, {{schema.bases.size() - 1}});
  if (!formula.intercept) addPlainColumn(layout, {});
  centreSlots(layout.slots, schema.bases);
  return layout;
}

std::vector<std::size_t> getFactorLevels(const DesignColumn& column, const Schema& schema) {
  std::vector<std::size_t> levels(schema.factors.size(), kAbsent);
  for (std::size_t i = 0; i < column.picks.size(); ++i) {
    const std::size_t factor = schema.operands[schema.formula->terms[column.term][i]].factor;
    if (factor != kAbsent) levels[factor] = column.picks[i];
  }
  return levels;
}

std::string nameOf(std::size_t variable, std::size_t pick, const Schema& schema) {
  const std::string& label = schema.formula->variables[variable].label;
  const Operand& operand = schema.operands[variable];
  if (operand.factor != kAbsent) return concat({label, "[", schema.factors[operand.factor].levels[pick], "]"});
  return operand.monomials.size() > 1 ? concat({label, "[", std::to_string(pick + 1), "]"}) : label;
}

std::string nameOf(const DesignColumn& column, const Schema& schema) {
  if (column.term == kAbsent) return std::string(kInterceptName);
  const Term& term = schema.formula->terms[column.term];
  std::string name = nameOf(term[0], column.picks[0], schema);
  for (std::size_t i = 1; i < term.size(); ++i) name += concat({":", nameOf(term[i], column.picks[i], schema)});
  return name;
}

}  // namespace betahat
