#include "design/nested_factors.hpp"

#include <algorithm>
#include <set>

#include "base/wording.hpp"
#include "design/levels.hpp"

namespace betahat {
namespace {

using Levels = std::vector<std::size_t>;

std::size_t findVariable(const Schema& schema, std::size_t factor) {
  return std::ranges::find(schema.operands, factor, &Operand::factor) - schema.operands.begin();
}

const std::string& getLabel(const Schema& schema, std::size_t factor) {
  return schema.formula->variables[findVariable(schema, factor)].label;
}

/// The combinations of the levels of `factors` that have rows. Returns none as soon as all are found to have some.
std::set<Levels> readCombinations(const Schema& schema, const std::vector<std::size_t>& factors, Evaluator& values) {
  std::vector<LevelIndex> levelIndexes(schema.factors.size());
  for (const std::size_t factor : factors)
    levelIndexes[factor] = indexOf(schema.factors[factor], schema, values.rows());
  double possibleCount = 1;
  for (const std::size_t factor : factors) possibleCount *= schema.factors[factor].levels.size();
  std::set<Levels> combinations;
  CombinationIndex seen(factors);
  for (values.rewind(); values.next();) {
    for (Index row = 0; row < values.rows().count(); ++row) {
      const auto getLevel = [&](std::size_t factor) {
        return levelIndexes[factor].find(values[schema.factors[factor].step].hi[row]);
      };
      if (seen.find(getLevel) != LevelIndex::kUnknown) continue;
      if (combinations.size() == limits::kCoefficients) {
        throw Error("too-large",
                    concat({getLabel(schema, factors.back()), " has more than ", grouped(limits::kCoefficients),
                            " levels within those of ", getLabel(schema, factors[0]),
                            ", which is the limit on coefficients. Use fewer terms, or merge some levels."}));
      }
      Levels levels = factors;
      for (auto& level : levels) level = getLevel(level);
      seen.add(levels, 0);
      combinations.insert(levels);
      if (combinations.size() == possibleCount) return {};
    }
  }
  return combinations;
}

/// Whether each combination of the parents' levels that has rows includes the reference level.
bool hasReferenceInEveryGroup(const Factor& factor) {
  const Levels* previous = nullptr;
  for (const Levels& levels : factor.combinations) {
    const bool startsGroup = !previous || !std::equal(levels.begin(), levels.end() - 1, previous->begin());
    if (startsGroup && levels.back() != 0) return false;
    previous = &levels;
  }
  return true;
}

}  // namespace

std::vector<std::size_t> findParentFactors(const Schema& schema, std::size_t factor) {
  const std::size_t variable = findVariable(schema, factor);
  // Per variable, the count of its terms that have `variable`, and of those that lack it.
  std::vector<std::size_t> withCounts(schema.operands.size()), withoutCounts(schema.operands.size());
  for (const Term& term : schema.formula->terms) {
    auto& counts = std::ranges::binary_search(term, variable) ? withCounts : withoutCounts;
    for (const std::size_t other : term) ++counts[other];
  }
  std::vector<std::size_t> parents;
  for (std::size_t other = 0; other < schema.operands.size(); ++other) {
    const bool isParent = withCounts[other] == withCounts[variable] && withoutCounts[other] > 0;
    if (isParent && schema.operands[other].factor != kAbsent) parents.push_back(schema.operands[other].factor);
  }
  return parents;
}

void collectNestedCombinations(Schema& schema, Evaluator& values, Notes& notes) {
  if (schema.factors.size() < 2 || schema.formula->terms.back().size() < 2) return;
  for (std::size_t index = 0; index < schema.factors.size(); ++index) {
    std::vector<std::size_t> factors = findParentFactors(schema, index);
    if (factors.empty()) continue;
    factors.push_back(index);
    const std::set<Levels> combinations = readCombinations(schema, factors, values);
    if (combinations.empty()) continue;

    Factor& factor = schema.factors[index];
    factors.pop_back();
    factor.parents = factors;
    for (const Levels& levels : combinations) factor.combinations.push_back(levels);
    if (hasReferenceInEveryGroup(factor)) continue;
    std::vector<std::string> parentLabels;
    parentLabels.reserve(factors.size());
    for (const std::size_t parent : factors) parentLabels.push_back(getLabel(schema, parent));
    const std::string parentTerm = join(parentLabels, ":");
    notes.push_back(
        {"nested-reference", concat({getLabel(schema, index), " is nested in ", parentTerm,
                                     ", so combinations with no rows have no coefficient. Where a level of ",
                                     parentTerm, " has no row with the reference level ", inQuotes(factor.levels[0]),
                                     ", its last level of ", getLabel(schema, index), " is the reference."})});
  }
}

LevelGroup findLevelGroup(const Factor& factor, const std::vector<std::size_t>& levels) {
  if (!factor.isNested()) return {0, factor.levels.size()};
  Levels key = factor.parents;
  for (auto& level : key) level = levels[level];
  key.push_back(0);
  const auto first = std::ranges::lower_bound(factor.combinations, key);
  key.back() = factor.levels.size();
  const auto end = std::ranges::lower_bound(factor.combinations, key);
  if (first == end) return {};
  return {first->back() == 0 ? 0 : (end - 1)->back(), static_cast<std::size_t>(end - first)};
}

std::vector<CombinationIndex> indexCombinations(const Schema& schema) {
  std::vector<CombinationIndex> indexes;
  for (std::size_t factor = 0; factor < schema.factors.size(); ++factor) {
    if (!schema.factors[factor].isNested()) continue;
    std::vector<std::size_t> factors = schema.factors[factor].parents;
    factors.push_back(factor);
    CombinationIndex& index = indexes.emplace_back(std::move(factors));
    for (const Levels& levels : schema.factors[factor].combinations) index.add(levels, 0);
  }
  return indexes;
}

}  // namespace betahat
