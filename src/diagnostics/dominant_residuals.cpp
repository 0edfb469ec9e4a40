#include "diagnostics/dominant_residuals.hpp"

#include <cmath>

#include "diagnostics/diagnose.hpp"

namespace betahat {

[[gnu::noinline]] void DominantResiduals::addRow(std::size_t usedIndex, std::size_t dataRow, double leverage) {
  // Only other data than the model's has more, and that is an error at the end of the pass.
  if (model_.dfResidual() < 2 || std::ssize(usedIndices_) > model_.coefficientCount() + 2) return;
  usedIndices_.push_back(usedIndex);
  dataRows_.push_back(dataRow);
  leverages_.push_back(leverage);
}

[[gnu::noinline]] void DominantResiduals::writeStatistics(FittedRows& fitted, ResultSink& sink) const {
  if (usedIndices_.empty()) return;
  const std::vector<DeletedFit> fits = fitted.computeDeletedFits(usedIndices_);
  for (std::size_t k = 0; k < fits.size(); ++k) {
    // If the fit without the row is exact, there is no error to studentize by.
    if (fits[k].sse == 0) continue;
    const double ratio = fits[k].deletedResidual / std::sqrt(fits[k].sse / (model_.dfResidual() - 1));
    const double studentized = ratio * std::sqrt(fits[k].oneMinusLeverage), dffits = ratio * std::sqrt(leverages_[k]);
    sink.write(diagnosed::StudentizedResidual, dataRows_[k], {&studentized, 1});
    sink.write(diagnosed::Dffits, dataRows_[k], {&dffits, 1});
  }
}

}  // namespace betahat
