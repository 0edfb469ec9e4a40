// Settles a column's decimal mark or date order by the rest of the table, where its own cells leave a doubt.
#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include "table/survey.hpp"

namespace betahat {

/// What a table's columns show of the way that it writes numbers and dates.
struct FormatEvidence {
  /// Votes of whole columns.
  Votes marks;
  Votes orders;
  /// Some column has only numbers like `1,234`; and some such column is in a currency that goes with decimal points.
  bool hasAmbiguousCommas = false;
  bool hasDollars = false;

  void add(const Survey& survey);
};

/// Chooses between the two CellReading::values.
class Conventions {
 public:
  Conventions(const FormatEvidence& evidence, const CellFormat& given, char delimiter)
      : evidence_(evidence), given_(given), delimiter_(delimiter) {}

  /// Nothing where the column is ambiguous.
  std::optional<std::size_t> choose(const Survey& survey) const;
  /// Whether something in the table, rather than a default, lies behind the choice.
  bool isKnown(const Survey& survey) const;
  /// Whether the options, the delimiter or some column's cells show a decimal mark.
  bool hasDecimalEvidence() const { return given_.decimal || evidence_.marks.winner() || delimiter_ == ','; }

 private:
  std::optional<std::size_t> chooseDecimalMark(const Survey& survey) const;
  std::optional<std::size_t> chooseByOtherColumns(const Survey& survey) const;
  std::optional<std::size_t> chooseDateOrder(const Survey& survey) const;

  FormatEvidence evidence_;
  const CellFormat& given_;
  char delimiter_;
};

}  // namespace betahat
