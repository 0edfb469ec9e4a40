#include "design/nested_columns.hpp"

#include <algorithm>
#include <set>

#include "design/nested_factors.hpp"

namespace betahat {
namespace {

using Levels = std::vector<std::size_t>;

/// Whether the term without `factor` is a term too, which then spans the sum of each group's columns.
bool hasMarginTerm(const Schema& schema, Term term, std::size_t factor) {
  std::erase_if(term, [&](std::size_t variable) { return schema.operands[variable].factor == factor; });
  return std::ranges::find(schema.formula->terms, term) != schema.formula->terms.end();
}

/// Whether the parents' levels in `combination`, and the factor's own, agree with those that `cell` has so far.
bool isCompatible(const Levels& cell, const Levels& combination, const Factor& factor, std::size_t index) {
  for (std::size_t i = 0; i < combination.size(); ++i) {
    const std::size_t level = cell[i < factor.parents.size() ? factor.parents[i] : index];
    if (level != kAbsent && level != combination[i]) return false;
  }
  return true;
}

/// Extends each cell by each of the factor's levels, and a nested factor's parents', that has a column.
std::vector<Levels> extendCells(const std::vector<Levels>& cells, const Schema& schema, const Term& term,
                                const Coding& coding) {
  const Factor& factor = schema.factors[coding.factor];
  const bool omitsGroupReference = coding.skipped && hasMarginTerm(schema, term, coding.factor);
  std::vector<Levels> extended;
  for (const Levels& cell : cells) {
    const std::size_t count = factor.isNested() ? factor.combinations.size() : factor.levels.size();
    for (std::size_t i = 0; i < count && extended.size() <= limits::kCoefficients; ++i) {
      const bool isMatch = factor.isNested() ? isCompatible(cell, factor.combinations[i], factor, coding.factor)
                                             : cell[coding.factor] == kAbsent || cell[coding.factor] == i;
      if (!isMatch) continue;
      Levels levels = cell;
      for (std::size_t p = 0; p < factor.parents.size(); ++p) levels[factor.parents[p]] = factor.combinations[i][p];
      const std::size_t level = levels[coding.factor] = factor.isNested() ? factor.combinations[i].back() : i;
      const bool isReference =
          omitsGroupReference ? level == findLevelGroup(factor, levels).reference : level < coding.skipped;
      if (!isReference) extended.push_back(std::move(levels));
    }
  }
  return extended;
}

/// The cells that get a column, each as the level of every factor of the schema. None if there are too many.
std::vector<Levels> listNestedCells(const Schema& schema, const Term& term, const std::vector<Coding>& codings) {
  // The first attempt omits reference levels. If no cell is left, the second finds one for an aliased column.
  for (const bool omitsReferences : {true, false}) {
    std::vector<Levels> cells(1, Levels(schema.factors.size(), kAbsent));
    // Nested factors come first and set their parents' levels, so the full product is never enumerated.
    for (const bool isNested : {true, false}) {
      for (Coding coding : codings) {
        if (schema.factors[coding.factor].isNested() != isNested) continue;
        if (!omitsReferences) coding.skipped = 0;
        cells = extendCells(cells, schema, term, coding);
        if (omitsReferences && cells.size() > limits::kCoefficients) return {};
      }
    }
    if (cells.empty()) continue;
    if (!omitsReferences) cells.erase(cells.begin(), cells.end() - 1);
    return cells;
  }
  return {};
}

}  // namespace

bool addNestedColumns(DesignLayout& layout, const Schema& schema, std::size_t term, const std::vector<Coding>& codings,
                      std::size_t slotCount) {
  const Term& variables = schema.formula->terms[term];
  const auto cells = listNestedCells(schema, variables, codings);
  if (cells.empty() || layout.columns.size() + cells.size() * slotCount > limits::kCoefficients) return false;

  // A key is a column's picks in reverse, so that the first variable changes fastest, and then its slot.
  std::set<std::vector<std::size_t>> keys;
  for (std::size_t slot = 0; slot < slotCount; ++slot) {
    Monomial monomial;
    for (const auto& levels : cells) {
      std::vector<std::size_t> key{layout.slots.size()};
      std::size_t rest = slot;
      for (const std::size_t variable : variables) {
        const Operand& operand = schema.operands[variable];
        const bool isFactor = operand.factor != kAbsent;
        key.insert(key.begin(), isFactor ? levels[operand.factor] : rest % operand.monomials.size());
        if (isFactor) continue;
        rest /= operand.monomials.size();
        if (&levels == cells.data()) multiplyInto(monomial, operand.monomials[key[0]]);
      }
      keys.insert(key);
    }
    layout.slots.push_back({std::move(monomial), codings});
  }

  for (const auto& key : keys) {
    Slot& slot = layout.slots[key.back()];
    DesignColumn column{.term = term, .slot = key.back(), .cell = slot.cellColumns.size()};
    std::vector<std::size_t> levels;
    for (std::size_t i = 0; i < variables.size(); ++i) {
      column.picks.push_back(key[variables.size() - 1 - i]);
      if (schema.operands[variables[i]].factor != kAbsent) levels.push_back(column.picks.back());
    }
    if (column.cell == 0) slot.firstColumn = layout.columns.size();
    slot.cellLevels.push_back(std::move(levels));
    slot.cellColumns.push_back(layout.columns.size());
    layout.columns.push_back(std::move(column));
  }
  return true;
}

}  // namespace betahat
