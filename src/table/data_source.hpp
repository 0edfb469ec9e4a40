#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/error.hpp"

namespace betahat {

enum class ColumnKind { Numeric, Categorical, Date };

struct ColumnInfo {
  ColumnKind kind = ColumnKind::Numeric;
  std::size_t levelCount = 0;
  bool rowLabels = false;
  /// The values were stored in 32 bits, so each has a relative error of up to 2⁻²⁴.
  bool isSinglePrecision = false;
  std::optional<Error> problem;
  /// Thrown where the values become levels: by `factor()` of a numeric column, or by a bare categorical one.
  std::optional<Error> factorProblem;
};

/// Typed columns, read a stretch at a time, so that the data need not lie in the engine's memory.
class DataSource {
 public:
  virtual ~DataSource() = default;
  virtual std::size_t rowCount() const = 0;
  virtual const std::vector<std::string>& names() const = 0;
  virtual ColumnInfo info(std::size_t column) const = 0;
  virtual std::vector<std::string> levels(std::size_t column) const = 0;
  /// Numbers, days or level indexes; NaN is missing.
  virtual void read(std::size_t column, std::size_t firstRow, std::span<double> values) const = 0;
};

}  // namespace betahat
