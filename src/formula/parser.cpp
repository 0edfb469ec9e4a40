#include <algorithm>

#include "base/error.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "base/wording.hpp"
#include "formula/syntax.hpp"
#include "formula/tokens.hpp"

namespace betahat {
namespace {

using Kind = Token::Kind;

/// Recursive descent, with R's precedence.
class Parser {
 public:
  explicit Parser(std::string_view formula) : formula_(formula), tokens_(tokenize(formula)) {}

  Sides sides() {
    const auto isTilde = [](const Token& token) { return token.kind == Kind::Symbol && token.text == "~"; };
    if (std::ranges::none_of(tokens_, isTilde)) {
      throw Error("formula-syntax", "A formula needs a ~ between the response and the predictors, as in y ~ x1 + x2.");
    }
    if (sees("~")) refuse("the response is missing. Name it before the ~, as in y ~ x.");
    const std::size_t start = next().position;
    Sides sides{.left = chain(Syntax::Comparison)};
    const std::string_view leftText = formula_.substr(start, next().position - start);
    sides.leftText = leftText.substr(0, leftText.find_last_not_of(" \t\r\n") + 1);
    if (!takes("~")) refuseAfterOperand();
    sides.right = chain(Syntax::Comparison);
    if (next().kind != Kind::End) refuseAfterOperand();
    return sides;
  }

 private:
  const Token& next() const { return tokens_[at_]; }
  bool sees(std::string_view symbol, std::size_t ahead = 0) const {
    return tokens_[at_ + ahead].kind == Kind::Symbol && tokens_[at_ + ahead].text == symbol;
  }
  bool takes(std::string_view symbol) { return sees(symbol) && ++at_ > 0; }
  [[noreturn]] void refuse(std::string_view problem) const { refuseAt(formula_, next().position, problem); }

  [[noreturn]] void refuseAfterOperand() const {
    if (sees(")")) refuse("this ) has no ( before it. Remove it.");
    if (sees("~")) refuse("a formula has one ~, outside any brackets.");
    if (sees(",")) refuse("join predictors with +, not with a comma.");
    if (sees("$")) refuse("write the column's name alone, without the table's name and the $.");
    refuse(concat({inQuotes(next().text), " cannot follow ", inQuotes(tokens_[at_ - 1].text),
                   ". Put an operator such as + between them or, if they are part of one name, put the name in "
                   "backticks, as in `body mass (g)`."}));
  }

  bool continues(Syntax level) const {
    if (next().kind != Kind::Symbol) return false;
    switch (level) {
      case Syntax::Comparison:
        return sees("<") || sees(">") || sees("<=") || sees(">=") || sees("==") || sees("!=");
      case Syntax::Sum:
        return sees("+") || sees("-");
      case Syntax::Product:
        return sees("*") || sees("/");
      default:
        return sees(":");
    }
  }

  Expression chain(Syntax level) {
    if (level == Syntax::Power) return signedPower();
    const auto tighter = static_cast<Syntax>(static_cast<int>(level) + 1);
    Expression first = chain(tighter);
    if (!continues(level)) return first;
    Expression whole = around(level, std::move(first));
    while (continues(level)) {
      if (level == Syntax::Comparison && whole.parts.size() > 1) {
        refuse("comparisons cannot be chained. Multiply them, as in I((x > 1) * (x < 5)).");
      }
      const Token& joiner = tokens_[at_++];
      whole.parts.push_back(chain(tighter));
      whole.parts.back().lead = joiner.text;
    }
    return whole;
  }

  static Expression around(Syntax syntax, Expression&& part) {
    Expression whole{.syntax = syntax, .position = part.position};
    whole.parts.reserve(4);
    whole.parts.push_back(std::move(part));
    return whole;
  }

  static void incrementDepth(std::size_t& depth, std::string_view construct) {
    if (++depth <= limits::kFormulaDepth) return;
    throw Error("too-large",
                concat({"The formula nests ", construct, " more than ", grouped(limits::kFormulaDepth), " deep."}));
  }

  /// The operand of a sign, or the exponent of a power.
  Expression parseOperatorOperand() {
    incrementDepth(operatorDepth_, "signs and powers");
    Expression result = signedPower();
    --operatorDepth_;
    return result;
  }

  Expression parseBracketContent() {
    incrementDepth(bracketDepth_, "brackets");
    Expression result = chain(Syntax::Comparison);
    --bracketDepth_;
    return result;
  }

  Expression signedPower() {
    const std::size_t position = next().position;
    Expression result;
    if (takes("-")) {
      result = around(Syntax::Negation, parseOperatorOperand());
    } else if (takes("+")) {
      result = parseOperatorOperand();
    } else {
      result = operand();
      if (takes("^")) {
        result = around(Syntax::Power, std::move(result));
        result.parts.push_back(parseOperatorOperand());
        result.parts.back().lead = "^";
      }
    }
    result.position = position;
    return result;
  }

  Expression operand() {
    const Token& token = next();
    if (takes(".")) return {.syntax = Syntax::Dot, .text = ".", .position = token.position};
    if (takes("(")) {
      Expression group = around(Syntax::Group, parseBracketContent());
      close(token);
      return group;
    }
    if (token.kind == Kind::End) {
      refuse(concat({"something is missing after the last ", tokens_[at_ - 1].text, ". Add a column's name."}));
    }
    if (token.kind == Kind::Symbol) {
      refuse(concat({"a name, a number or a ( belongs here, not ", inQuotes(token.text),
                     ". A name that holds such a character goes in backticks."}));
    }
    ++at_;
    Expression leaf{.syntax = Syntax::Name, .text = token.text, .number = token.number, .position = token.position};
    if (token.kind == Kind::Number) leaf.syntax = Syntax::Number;
    if (token.kind == Kind::Text) leaf.syntax = Syntax::Text;
    if (token.kind == Kind::Name && sees("(")) readArguments(leaf);
    return leaf;
  }

  void readArguments(Expression& call) {
    call.syntax = Syntax::Call;
    const Token& opening = tokens_[at_++];
    do {
      std::string keyword;
      if (next().kind == Kind::Name && sees("=", 1)) {
        keyword = next().text;
        at_ += 2;
      }
      call.parts.push_back(parseBracketContent());
      call.parts.back().lead = std::move(keyword);
    } while (takes(","));
    close(opening);
  }

  void close(const Token& opening) {
    if (next().kind == Kind::End) refuseAt(formula_, opening.position, "this ( is never closed. Add a ).");
    if (!takes(")")) refuseAfterOperand();
  }

  std::string_view formula_;
  std::vector<Token> tokens_;
  std::size_t at_ = 0;
  std::size_t bracketDepth_ = 0;
  std::size_t operatorDepth_ = 0;
};

}  // namespace

Sides parseSides(std::string_view formula) {
  if (formula.size() > limits::kFormulaBytes) {
    throw Error("too-large", concat({"The formula is longer than the limit of ", grouped(limits::kFormulaBytes),
                                     " bytes. Write . for all other columns."}));
  }
  return Parser(formula).sides();
}

void refuseAt(std::string_view formula, std::size_t position, std::string_view problem) {
  const std::size_t character = characterCount(formula.substr(0, position)) + 1;
  throw Error("formula-syntax", concat({"At position ", std::to_string(character), " of the formula, ", problem}));
}

}  // namespace betahat
