#include "inference/solve_model.hpp"

#include <algorithm>

#include "design/input_error.hpp"
#include "design/outliers.hpp"
#include "design/survey.hpp"
#include "solve/least_squares.hpp"

namespace betahat {
namespace {

/// Relative to the response's norm. It leaves 12 digits in a residual 1e15 times smaller.
constexpr double kMaxRefinedFitError = 0x1p-92;

/// `schema` is the one that `encoder` reads.
Solution solveAtInputPrecision(Schema& schema, Encoder& encoder) {
  Solution solution = solve(encoder);
  if (solution.usesDecimalRounding && restrictDecimalRounding(schema)) solution = solve(encoder);
  return solution;
}

/// The rounding of one huge value can exceed all that the other rows hold, and so seem to explain any residual. But a
/// column that is independent in the other rows is independent. Returns that for each column, or nothing.
std::vector<char> findIndependentWithoutOutliers(const Model& model, Evaluator& values, RowChoice choice,
                                                 Contrasts contrasts) {
  const std::vector<std::size_t> outliers = findOutlierRows(model.schema, values);
  std::vector<std::size_t> excluded(outliers.size() + choice.excluded.size());
  std::ranges::merge(outliers, choice.excluded, excluded.begin());
  choice.excluded = excluded;

  Schema schema = model.schema;
  Evaluator otherValues(schema.program, schema.fittedSteps(), values.rows().data(), choice);
  recomputeColumnStatistics(schema, otherValues);
  if (schema.rowsUsed == 0) return {};
  const DesignLayout layout = layOut(schema, contrasts);
  Encoder encoder(schema, layout, otherValues);
  const Solution solution = solveAtInputPrecision(schema, encoder);
  std::vector<char> isIndependent(solution.size());
  for (Index j = 0; j < solution.size(); ++j) isIndependent[j] = !solution.columns[j].determined;
  return isIndependent;
}

}  // namespace

void solveModel(Model& model, Encoder& encoder, Evaluator& values, const RowChoice& choice, Contrasts contrasts) {
  Solution& solution = model.solution;
  solution = solveAtInputPrecision(model.schema, encoder);
  const auto hasOutliers = [](const Base& base) { return base.outlierDistance > 0; };
  const auto isDeterminedNonzero = [](const SolvedColumn& column) { return column.determined && column.norm > 0; };
  if (std::ranges::any_of(model.schema.bases, hasOutliers) &&
      std::ranges::any_of(solution.columns, isDeterminedNonzero)) {
    const std::vector<char> isIndependent = findIndependentWithoutOutliers(model, values, choice, contrasts);
    bool isDisproved = false;
    for (std::size_t j = 0; j < isIndependent.size(); ++j)
      isDisproved |= isIndependent[j] && solution.columns[j].determined;
    if (isDisproved) solution = solve(encoder, isIndependent);
  }
  // An outlier in one group leaves the residuals of another group far below the response's norm.
  if (hasOutliers(model.schema.response()) && !model.response().determined) refineResponse(solution, encoder);
}

void refineResponse(Solution& solution, BlockSource& source) {
  SolvedColumn& response = solution.columns[solution.basisCount];
  if (solution.fitError > kMaxRefinedFitError * response.norm) polish(solution, source, solution.basisCount);
  response.extended = true;
}

}  // namespace betahat
