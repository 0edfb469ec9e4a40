// A formula with its names looked up, and `.`, `*`, `/`, `^` and `-` worked out.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"
#include "formula/columns.hpp"
#include "formula/syntax.hpp"

namespace betahat {

/// One operand, such as `time`, `log(dose)` or `factor(cyl)`.
struct Variable {
  Expression expression;
  std::string label;
};

/// A product of variables: their indexes, ascending.
using Term = std::vector<std::size_t>;

struct MentionedColumn {
  std::string name;
  /// Its place in the catalog.
  std::size_t source = 0;
  bool categorical = false;
  bool inDot = false;
};

struct Formula {
  std::string text;
  /// Also any that no term uses in the end, as in `. - id`.
  std::vector<MentionedColumn> columns;
  /// Labelled as it was written.
  Variable response;
  bool intercept = true;
  /// In order of first appearance.
  std::vector<Variable> variables;
  /// Main effects first, then products of two, and so on.
  std::vector<Term> terms;
  std::vector<Variable> offsets;

  std::string labelOf(const Term& term) const;
};

/// A stored formula is parsed with the version that it was written for. In version 1, `x:x` is `x`, and `a / b` of two
/// numeric variables is `a + a:b`.
enum class FormulaVersion { V1 = 1, V2, Current = V2 };

Formula parseFormula(std::string_view text, ColumnCatalog& catalog, Notes& notes,
                     FormulaVersion version = FormulaVersion::Current);

/// Appends the places, among the formula's columns, of those that the expression reads and the list lacks.
void collectColumns(const Expression& expression, std::vector<std::size_t>& columns);

}  // namespace betahat
