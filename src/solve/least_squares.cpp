#include "solve/least_squares.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "solve/factorizer.hpp"
#include "solve/kernels.hpp"
#include "solve/projector.hpp"

namespace betahat {
namespace {

/// Up to this many rows times squared columns, extended precision costs a fraction of a millisecond.
constexpr double kMostCheapWork = 200'000;

/// Each pass gains about 16 digits, and doubles hold no problem that needs this many.
constexpr int kMostPasses = 12;

double greatestLeverageIn(const Block& block, const Eigen::VectorXd& leverage) {
  if (!block.rootWeights) return leverage.maxCoeff();
  double greatest = 0;
  for (Index i = 0; i < block.rows; ++i)
    greatest = std::max(greatest, leverage[i] / block.rootWeights[i] / block.rootWeights[i]);
  return greatest;
}

}  // namespace

Solution solve(BlockSource& source, std::vector<char> isKnownIndependent) {
  const Index size = source.columnCount();
  const bool isCheap = source.isSparse() || static_cast<double>(source.rowCount()) * size * size <= kMostCheapWork;
  const Precision precision = isCheap ? Precision::Extended : Precision::Double;
  WideMatrix crossProducts(size, size);
  source.rewind(precision);
  while (const Block* block = source.next()) addCrossProducts(*block, crossProducts);

  Solution solution{source.basisCount()};
  Factorizer factorizer(solution, crossProducts, precision,
                        source.computeErrorScales(crossProducts.hi.diagonal().cwiseSqrt()), source.rowCount(),
                        std::move(isKnownIndependent));
  Projector projector(solution);
  for (int pass = 1; pass < kMostPasses; ++pass) {
    const Index unsettled = factorizer.firstUnsettled();
    // Refining the targets costs little, and takes the rounding of the first pass out of the coefficients.
    const Index first = isCheap && unsettled == size && pass == 1 ? size : std::min(unsettled, solution.basisCount);
    crossProducts.hi.setZero();
    crossProducts.lo.setZero();
    solution.greatestLeverage = 0;
    source.rewind(solution.rowPrecision());
    while (const Block* block = source.next()) {
      projector.project(*block);
      solution.greatestLeverage = std::max(solution.greatestLeverage, greatestLeverageIn(*block, projector.leverage));
      addCrossProducts(projector.z, block->paddedRows(), first, crossProducts);
      // `refine` does not read the columns before `first`; their diagonal measures the determined ones' residuals.
      for (Index j = 0; j < first; ++j) {
        const double* residuals = projector.z.col(j).data();
        if (solution.columns[j].determined) crossProducts.hi(j, j) += dot(residuals, residuals, block->rows);
      }
    }
    factorizer.refine(crossProducts, first);
    if (factorizer.firstUnsettled() < size || !factorizer.sawTrueLeverages()) continue;
    for (Index j = 0; j < size; ++j) {
      solution.usesDecimalRounding |=
          solution.columns[j].determined && std::sqrt(crossProducts.hi(j, j)) > factorizer.computeBinaryTolerance(j);
    }
    return solution;
  }
  throw Error("bad-value", "The columns are too nearly dependent to be told apart. Remove some terms.");
}

bool isPolished(const Solution& solution) {
  return solution.fitError <= 0x1p-80 * solution.columns[solution.basisCount].norm;
}

void polish(Solution& solution, BlockSource& source, Index target) {
  WideMatrix& transform = solution.transform;
  WideMatrix gradient(solution.size()), residuals;
  source.rewind(Precision::Extended);
  while (const Block* block = source.next()) {
    if (residuals.hi.size() == 0) residuals = WideMatrix(block->values.hi.rows());
    combineColumns(*block, transform[target], target + 1, Precision::Extended, residuals[0]);
    addCrossProducts(*block, residuals[0], gradient[0]);
  }
  for (Index j = 0; j < solution.basisCount; ++j) {
    if (!solution.isKept(j)) continue;
    const Wide correction = dot(transform[j], gradient[0], j + 1, Precision::Extended);
    addMultiple(transform[target], -correction, transform[j], j + 1, Precision::Extended);
  }
  // What is left of the error is in proportion to the factor's own.
  if (target == solution.basisCount) solution.fitError *= 1e-11;
}

}  // namespace betahat
