// Among terms, `a / b` nests. Between numeric operands it reads as a ratio, so there it is an error.
#pragma once

#include <string_view>

#include "formula/terms.hpp"

namespace betahat {

struct SlashOperand {
  const Expression& expression;
  /// Its terms have only numeric variables.
  bool isNumeric;
};

bool hasOnlyNumericVariables(const TermList& list, const VariableTable& variables);

/// Throws `formula-syntax` if both operands are numeric. Only those adjacent to the `/` count, because `g * a / b` and
/// `g:a / b` read as having a ratio too. Not inlined, so that it stays compiled for size.
[[gnu::noinline]] void checkNesting(SlashOperand left, SlashOperand right, const VariableTable& variables,
                                    std::string_view formula);

}  // namespace betahat
