#include "choosing/select.hpp"

#include <algorithm>

#include "base/limits.hpp"
#include "base/wording.hpp"
#include "design/encoder.hpp"
#include "inference/solve_model.hpp"

namespace betahat {
namespace {

/// An exhaustive search holds a factor for each term. This many entries in all take a few hundred megabytes.
constexpr double kMostEntries = 25e6;

void requireSearchable(std::size_t termCount, SearchMethod method) {
  if (termCount == 0)
    throw Error("bad-value", "The formula has no terms to choose among. List them after the ~, or write a . for all.");
  const std::size_t limit = method == SearchMethod::Exhaustive ? limits::kExhaustiveTerms : limits::kStepwiseTerms;
  if (termCount <= limit) return;
  refuseSearch(method, concat({"The formula has ", counted(termCount, "term"), ", and the limit of this search is ",
                               grouped(limit)}));
}

/// In `0 + f + g`, g gains a column when f leaves. So the search needs the model with all such columns in it.
void codeForSubsets(Fit& full, const DataSource& data) {
  Model& model = full.model;
  DesignLayout layout = layOut(model.schema, Contrasts::WhereMarginIsTerm);
  if (layout.termStarts == model.layout.termStarts) return;
  model.layout = std::move(layout);
  const Schema& schema = model.schema;
  const RowChoice choice = rowChoiceFor(schema, model.options, data);
  Evaluator values(schema.program, schema.fittedSteps(), data, choice);
  Encoder encoder(schema, model.layout, values);
  solveModel(model, encoder, values, choice, Contrasts::WhereMarginIsTerm);
  full.estimates = Estimates(model);
}

void name(CandidateModel& candidate, const Indexes& terms, const Formula& formula) {
  for (std::size_t term = 0; term < formula.terms.size(); ++term) {
    if (std::ranges::find(terms, term) != terms.end()) candidate.terms.push_back(formula.labelOf(formula.terms[term]));
  }
  candidate.formula = concat({formula.response.label, " ~ ", formula.intercept ? "" : "0 + ",
                              terms.empty() ? "1" : join(candidate.terms, " + ")});
  for (const auto& offset : formula.offsets) candidate.formula += concat({" + ", offset.label});
}

/// Returns the candidate's score.
double measure(CandidateModel& candidate, Indexes terms, const TermSpace& space, const Fit& full) {
  const Model& model = full.model;
  name(candidate, terms, model.formula());
  const std::size_t count = terms.size();
  const bool hasOnes = space.all.size() > space.termCount();
  if (hasOnes) terms.push_back(space.termCount());
  SubsetFactor factor;
  factor.precision = space.reportPrecision;
  factor.derive(space.all, 0, terms);

  const double n = model.schema.rowsUsed, rank = factor.rankOf(count), sse = space.sseOf(factor, count);
  const bool centred = model.spansConstant() && factor.rankOf(terms.size()) == rank;
  const double fullRegression = centred && hasOnes ? regressionSumOfSquares(full.estimates) : space.all.stages[0].sse;
  const double regression = rank > centred ? std::max(fullRegression - factor.stages[count].sse, 0.0) : 0;
  candidate.dfResidual = n - rank;
  candidate.sse = model.userSumOfSquares(sse);
  candidate.goodness = goodnessOf(regression, sse, rank, centred, model);
  if (model.sse() > 0) candidate.cp = sse / model.sse() * model.dfResidual() - n + 2 * rank;
  return space.scoreOf(factor, count);
}

}  // namespace

void refuseSearch(SearchMethod method, std::string_view reason) {
  throw Error("too-large", concat({reason, method == SearchMethod::Exhaustive
                                               ? ". Use the method \"stepwise\", or fewer terms."
                                               : ". Use fewer terms, or factors with fewer levels."}));
}

Selection selectModels(const SharedRows& rows, SearchMethod method, Criterion criterion, Notes& notes) {
  requireSearchable(rows.mostTerms(), method);
  Notes own;
  Fit full = rows.fit(0, own);
  addNotesOf("The full model", own, notes);
  codeForSubsets(full, rows.data());
  const bool exhaustive = method == SearchMethod::Exhaustive;
  const double width = full.model.coefficientCount();
  if (exhaustive && rows.mostTerms() * width * width > kMostEntries)
    refuseSearch(method, "These terms have too many coefficients for this search");

  const TermSpace space(full, criterion);
  const std::vector<Indexes> models = exhaustive ? bestSubsets(space) : stepwisePath(space, method);
  Selection selection{.candidates = std::vector<CandidateModel>(models.size())};
  std::size_t best = 0;
  double leastScore = 0;
  for (std::size_t i = 0; i < models.size(); ++i) {
    const double score = measure(selection.candidates[i], models[i], space, full);
    const double margin = models[i].size() < models[best].size() ? 1 - kTied : 1 + kTied;
    if (i > 0 && exhaustive && score * margin >= leastScore) continue;
    best = i;
    leastScore = score;
  }
  selection.best = selection.candidates[best];
  if (exhaustive) selection.candidates.pop_back();

  if (best == selection.candidates.size()) {
    notes.push_back({"best-not-listed",
                     models[best].empty()
                         ? "No term earns its place: the intercept alone does better than every candidate."
                         : "The best model is not among the candidates: another with as many terms has a lower SSE, "
                           "but spends more coefficients on it."});
  }
  rows.noteCost(selection.best.formula, "The best model", notes);
  notes.push_back({"after-selection",
                   "The model was chosen for fitting these rows well. Fitted to the same rows, its p-values are too "
                   "small and its intervals too narrow. Test it on new data."});
  return selection;
}

}  // namespace betahat
