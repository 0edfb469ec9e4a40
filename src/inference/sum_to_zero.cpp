#include "inference/sum_to_zero.hpp"

#include "formula/terms.hpp"

namespace betahat {
namespace {

std::vector<std::vector<LevelGroup>> findLevelGroups(const Model& model) {
  std::vector<std::vector<LevelGroup>> groups(model.coefficientCount());
  for (std::size_t j = 0; j < groups.size(); ++j) {
    const DesignColumn& column = model.layout.columns[j];
    const std::vector<std::size_t> levels = getFactorLevels(column, model.schema);
    groups[j].resize(column.picks.size());
    for (std::size_t i = 0; i < column.picks.size(); ++i) {
      const std::size_t factor = model.schema.operands[model.formula().terms[column.term][i]].factor;
      groups[j][i] = factor == kAbsent ? LevelGroup{kAbsent} : findLevelGroup(model.schema.factors[factor], levels);
    }
  }
  return groups;
}

}  // namespace

SumToZeroCoding::SumToZeroCoding(const Model& model) : model_(model) {
  if (model.spansConstant()) taken_.emplace();
}

SumToZeroCoding::Effect SumToZeroCoding::getEffect(std::size_t column) const {
  const Schema& schema = model_.schema;
  const auto& picks = model_.layout.columns[column].picks;
  const Term& term = model_.formula().terms[model_.layout.columns[column].term];
  // A column at a factor's reference level stands for the average over that factor.
  const auto isAveraged = [&](std::size_t i) { return picks[i] == levelGroups_[column][i].reference; };
  std::vector<char> isParent(schema.factors.size());
  for (std::size_t i = 0; i < term.size(); ++i) {
    const std::size_t factor = schema.operands[term[i]].factor;
    if (factor == kAbsent || isAveraged(i)) continue;
    for (const std::size_t parent : schema.factors[factor].parents) isParent[parent] = true;
  }
  Effect effect;
  for (std::size_t i = 0; i < term.size(); ++i) {
    const std::size_t factor = schema.operands[term[i]].factor;
    const bool isFixed = factor != kAbsent && isParent[factor];
    if (!isFixed && isAveraged(i)) continue;
    effect.variables.push_back(term[i]);
    effect.picks.push_back(picks[i]);
    effect.references.push_back(isFixed ? kAbsent : levelGroups_[column][i].reference);
  }
  return effect;
}

double SumToZeroCoding::computeWeight(std::size_t column, const Effect& effect) const {
  const DesignColumn& design = model_.layout.columns[column];
  if (design.term == kAbsent) return effect.variables.empty();
  const Term& term = model_.formula().terms[design.term];
  if (!contains(term, effect.variables)) return 0;
  double weight = 1;
  for (std::size_t i = 0, k = 0; i < term.size(); ++i) {
    if (k < effect.variables.size() && effect.variables[k] == term[i]) {
      weight *= (design.picks[i] == effect.picks[k]) - (design.picks[i] == effect.references[k]);
      ++k;
    } else {
      const std::size_t levelCount = levelGroups_[column][i].levelCount;
      weight *= levelCount == 0 ? 0 : 1.0 / levelCount;
    }
  }
  return weight;
}

std::vector<Contrast> SumToZeroCoding::contrastsOf(std::size_t term) {
  const DesignLayout& layout = model_.layout;
  if (levelGroups_.empty()) levelGroups_ = findLevelGroups(model_);
  std::vector<Contrast> contrasts;
  std::vector<Term> effects;
  for (std::size_t own = layout.termStarts[term]; own < layout.termStarts[term + 1]; ++own) {
    Effect effect = getEffect(own);
    if (taken_.contains(effect.variables)) continue;
    Contrast& contrast = contrasts.emplace_back();
    for (std::size_t j = 0; j < layout.coefficientCount; ++j) {
      if (const double weight = computeWeight(j, effect)) contrast.emplace_back(j, weight);
    }
    effects.push_back(std::move(effect.variables));
  }
  for (const auto& effect : effects) taken_.insert(effect);
  return contrasts;
}

}  // namespace betahat
