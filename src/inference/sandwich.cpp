#include "inference/sandwich.hpp"

#include <cmath>

#include "base/wording.hpp"
#include "inference/leverage.hpp"
#include "inference/sandwich_factor.hpp"
#include "inference/solve_model.hpp"
#include "solve/kernels.hpp"

namespace betahat {
namespace {

Eigen::MatrixXd keptPart(const WideMatrix& upper, const Solution& solution) {
  Eigen::MatrixXd symmetric(solution.basisCount, solution.basisCount);
  for (Index j = 0; j < solution.basisCount; ++j) {
    for (Index i = 0; i <= j; ++i)
      symmetric(i, j) = symmetric(j, i) = solution.isKept(i) && solution.isKept(j) ? upper.hi(i, j) : 0;
  }
  return symmetric;
}

}  // namespace

void addSandwich(Model& model, BlockSource& source, const UsedRows& rows, Notes& notes) {
  const Solution& solution = model.solution;
  const Index count = solution.basisCount, size = solution.size();
  const double correction = std::sqrt(model.schema.rowsUsed / model.dfResidual());
  WideMatrix meat(size, size), unknown(size, size);
  RowTally soleRows;
  LeverageProjector projector(solution, source);
  Eigen::MatrixXd& z = projector.z;
  while (const Block* block = source.next()) {
    projector.projectNext(*block);
    for (Index i = 0; i < block->rows; ++i) {
      const double complement = projector.complement[i];
      const bool isSole = complement == 0;
      z(i, count) =
          isSole ? 0 : projector.residuals[i] * computeInflation(model.options.standardErrors, complement, correction);
      if (!isSole) continue;
      soleRows.add(rows.rowAt(i));
      for (Index j = 0; j < count; ++j) {
        for (Index k = 0; k <= j; ++k) unknown.hi(k, j) += z(i, k) * z(i, j);
      }
    }
    const Index padded = block->paddedRows();
    for (Index j = 0; j < count; ++j) z.col(j).head(padded).array() *= z.col(count).head(padded).array();
    addCrossProducts(z, padded, 0, meat);
  }
  model.sandwich.meat = keptPart(meat, solution);
  if (soleRows.count > 0) model.sandwich.unknown = keptPart(unknown, solution);
  if (needsSandwichFactor(model, projector)) {
    refineResponse(model.solution, source);
    addSandwichFactor(model, source, projector);
  }
  if (soleRows.count == 0) return;
  notes.push_back({"leverage-one",
                   concat({"The model passes through ", rowsText(soleRows),
                           " (leverage 1), so no residual shows the "
                           "error there, and the robust standard errors that depend on it are undefined."}),
                   {},
                   soleRows.rows});
}

}  // namespace betahat
