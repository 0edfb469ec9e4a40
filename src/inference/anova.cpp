#include "inference/anova.hpp"

#include <algorithm>

#include "base/wording.hpp"
#include "formula/terms.hpp"
#include "inference/contrast.hpp"
#include "inference/sum_to_zero.hpp"

namespace betahat {
namespace {

/// A term's sum of squares, and that of the terms which are left out of both models compared.
struct TermSum {
  ExtraSumOfSquares own;
  double setAside = 0;
};

/// Where the columns make up a constant without an intercept, each term is taken after that constant, so that the
/// sums still add up to the regression's.
std::vector<TermSum> sequentialSums(const Model& model, const Estimates& estimates) {
  const Index count = model.coefficientCount();
  const WideView effects = estimates.centredEffects[0];
  Index completing = -1;
  for (Index j = 0; j < count && !model.formula().intercept && model.spansConstant(); ++j) {
    if (estimates.relationOf(count + 1).hi[j] != 0) completing = j;
  }
  // What the constant explains beyond the columns before `start`.
  const auto constantsPart = [&](Index start) {
    if (start > completing) return Wide{};
    const WideView rest = estimates.constant[0].from(start);
    const Wide overlap = dot(rest, effects.from(start), completing + 1 - start, Precision::Extended);
    return overlap * overlap / dot(rest, rest, completing + 1 - start, Precision::Extended);
  };

  const auto& starts = model.layout.termStarts;
  std::vector<TermSum> sums(starts.size() - 1);
  double later = 0;
  for (std::size_t term = sums.size(); term-- > 0;) {
    const Index start = starts[term], end = starts[term + 1];
    const Wide squares = dot(effects.from(start), effects.from(start), end - start, Precision::Extended);
    sums[term] = {{.sumSq = std::max(0.0, (squares + constantsPart(end) - constantsPart(start)).hi)}, later};
    for (Index j = start; j < end; ++j) sums[term].own.df += model.solution.isKept(j) && j != completing;
    later += sums[term].own.sumSq;
  }
  return sums;
}

void addColumnsOf(std::size_t term, const DesignLayout& layout, std::vector<Contrast>& contrasts) {
  for (std::size_t j = layout.termStarts[term]; j < layout.termStarts[term + 1]; ++j) contrasts.push_back({{j, 1}});
}

/// The term whose columns alone sum to the constant in a model without an intercept, or kAbsent if it takes several.
std::size_t findConstantTerm(const Model& model, const Estimates& estimates) {
  std::size_t term = kAbsent;
  for (Index j = 0; j < model.coefficientCount(); ++j) {
    if (estimates.relationOf(model.coefficientCount() + 1).hi[j] == 0) continue;
    if (term != kAbsent && term != model.layout.columns[j].term) return kAbsent;
    term = model.layout.columns[j].term;
  }
  return term;
}

std::vector<TermSum> droppedSums(const Model& model, const Estimates& estimates, SumsOfSquares type, Notes& notes) {
  const auto& terms = model.formula().terms;
  std::vector<TermSum> sums;
  std::vector<std::string> reduced;
  SumToZeroCoding coding(model);
  const bool keepsConstant = !model.formula().intercept && model.spansConstant();
  // Its columns have one degree of freedom that is the mean's, and losing that deserves no note.
  const std::size_t constantTerm =
      keepsConstant && type != SumsOfSquares::SumToZero ? findConstantTerm(model, estimates) : kAbsent;
  for (std::size_t term = 0; term < terms.size(); ++term) {
    std::vector<std::vector<Contrast>> groups(2);
    for (std::size_t other = term + 1; other < terms.size() && type == SumsOfSquares::Marginal; ++other) {
      if (contains(terms[other], terms[term])) addColumnsOf(other, model.layout, groups[0]);
    }
    if (type == SumsOfSquares::SumToZero)
      groups[1] = coding.contrastsOf(term);
    else
      addColumnsOf(term, model.layout, groups[1]);
    const auto extra = extraSumsOfSquares(groups, model, estimates, keepsConstant);
    sums.push_back({extra[1], extra[0].sumSq});
    if (extra[1].df + (term == constantTerm) < groups[1].size())
      reduced.push_back(model.formula().labelOf(terms[term]));
  }
  if (!reduced.empty()) {
    notes.push_back({"aliased", concat({"Other terms determine some or all of ", listed(reduced),
                                        ", so only the rest is tested, on fewer degrees of freedom."})});
  }
  return sums;
}

}  // namespace

std::vector<TermRow> anova(const Model& model, SumsOfSquares type, Notes& notes) {
  const Estimates estimates(model);
  const auto sums =
      type == SumsOfSquares::Sequential ? sequentialSums(model, estimates) : droppedSums(model, estimates, type, notes);
  std::vector<TermRow> rows;
  rows.reserve(sums.size() + 1);
  for (std::size_t term = 0; term < sums.size(); ++term) {
    const auto& [own, setAside] = sums[term];
    rows.push_back({testedRow(model.formula().labelOf(model.formula().terms[term]), own.df, own.sumSq, model),
                    model.userSumOfSquares(model.sse() + setAside + own.sumSq),
                    model.userSumOfSquares(model.sse() + setAside)});
  }
  rows.push_back({residualRow(model)});
  if (model.options.standardErrors != StandardErrors::Classical) {
    notes.push_back(
        {"classical-tests", "These F tests assume a constant variance, whatever the model's standard errors."});
  }
  return rows;
}

}  // namespace betahat
