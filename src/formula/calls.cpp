#include "formula/calls.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "base/wording.hpp"

namespace betahat {
namespace {

struct Signature {
  std::string_view name;
  std::array<std::string_view, 3> parameters{"x"};
  std::string_view example = "(x)";
};

constexpr std::array<Signature, 19> kSignatures{{
    {"I"},
    {"factor"},
    {"offset"},
    {"log", {"x", "base"}},
    {"log2"},
    {"log10"},
    {"log1p"},
    {"exp"},
    {"sqrt"},
    {"abs"},
    {"sin"},
    {"cos"},
    {"tan"},
    {"mean"},
    {"sd"},
    {"pmin", {"x", "y"}, "(x, 0)"},
    {"pmax", {"x", "y"}, "(x, 0)"},
    {"scale", {"x", "center", "scale"}, "(x) or scale(x, scale = FALSE)"},
    {"poly", {"x", "degree", "raw"}, "(x, 2) or poly(x, 2, raw = TRUE)"},
}};

const Signature* signatureOf(std::string_view name) {
  const auto* const found =
      std::ranges::find(kSignatures.data(), kSignatures.data() + kSignatures.size(), name, &Signature::name);
  return found == kSignatures.data() + kSignatures.size() ? nullptr : found;
}

/// Functions of R and of its modelling packages that are one edit from a supported name, and so are no misspellings.
constexpr std::string_view kSimilarRFunctions =
    " acos as asin atan blog bs col cols cor cosh cov cs d dexp expr id lag lo logb max min pexp pol polr polym qexp "
    "rexp s se sign sinh sink sort sp ssd svd tanh tar ";

/// Whether one insertion, deletion, substitution or transposition at most takes `a` to `b`.
bool isWithinOneEdit(std::string_view a, std::string_view b) {
  for (; !a.empty() && !b.empty() && a.front() == b.front(); b.remove_prefix(1)) a.remove_prefix(1);
  for (; !a.empty() && !b.empty() && a.back() == b.back(); b.remove_suffix(1)) a.remove_suffix(1);
  return (a.size() < 2 && b.size() < 2) || (a.size() == 2 && b.size() == 2 && a[0] == b[1] && a[1] == b[0]);
}

/// The supported function that `name` is a misspelling or another language's name of; empty if there is none.
std::string_view findIntendedFunction(std::string_view name) {
  if (name == "C") return "factor";
  const std::string folded = foldCase(name);
  if (folded == "ln") return "log";
  if (folded == "i") return "I";
  if (const Signature* signature = signatureOf(folded)) return signature->name;
  if (kSimilarRFunctions.find(concat({" ", folded, " "})) != std::string_view::npos) return {};
  for (const auto& signature : kSignatures) {
    if (signature.name.size() > 1 && isWithinOneEdit(folded, signature.name)) return signature.name;
  }
  return {};
}

[[noreturn]] void refuseFunction(const Expression& call, std::string_view formula) {
  std::vector<std::string> names;
  names.reserve(std::size(kSignatures));
  for (const auto& signature : kSignatures) names.emplace_back(signature.name);
  const std::string_view intended = findIntendedFunction(call.text);
  const std::string advice = intended.empty() ? concat({"Compute its values as columns of the data, or use one of ",
                                                        join(names, ", "), ". A name with brackets goes in backticks."})
                                              : concat({"Did you mean ", intended, "()?"});
  refuseAt(formula, call.position, concat({"the function ", inQuotes(call.text), " is not supported. ", advice}));
}

}  // namespace

const Expression* argumentOf(const Expression& call, std::string_view parameter) {
  const auto byKeyword = [&](std::string_view keyword) -> const Expression* {
    const auto found = std::ranges::find(call.parts, keyword, &Expression::lead);
    return found == call.parts.end() ? nullptr : &*found;
  };
  if (const auto* given = byKeyword(parameter)) return given;
  auto unnamed = call.parts.begin();
  for (const auto name : signatureOf(call.text)->parameters) {
    if (name.empty() || byKeyword(name)) continue;
    unnamed = std::ranges::find(unnamed, call.parts.end(), std::string_view(), &Expression::lead);
    if (unnamed == call.parts.end()) break;
    if (name == parameter) return &*unnamed;
    ++unnamed;
  }
  return nullptr;
}

bool flagOf(const Expression& call, std::string_view parameter, bool whenAbsent) {
  const auto* given = argumentOf(call, parameter);
  return given ? given->number != 0 : whenAbsent;
}

void checkCall(Expression& call, std::string_view formula) {
  if (call.text == "as.factor") call.text = "factor";
  const Signature* signature = signatureOf(call.text);
  if (!signature) refuseFunction(call, formula);
  const auto require = [&](bool holds) {
    if (holds) return;
    refuseAt(
        formula, call.position,
        concat({call.text, "() cannot take these arguments. Write it as in ", call.text, signature->example, "."}));
  };

  std::size_t matched = 0;
  for (const auto parameter : signature->parameters) {
    if (parameter.empty()) break;
    const Expression* given = argumentOf(call, parameter);
    if (parameter == "x") require(given == call.parts.data());
    if (parameter == "y" || parameter == "degree") require(given != nullptr);
    if (!given) continue;
    ++matched;
    Expression& argument = call.parts[given - call.parts.data()];
    if (parameter == "center" || parameter == "scale" || parameter == "raw") {
      const bool isTrue = argument.text == "TRUE" || argument.text == "T";
      require(argument.syntax == Syntax::Name && (isTrue || argument.text == "FALSE" || argument.text == "F"));
      argument.syntax = Syntax::Number;
      argument.number = isTrue;
    }
    if (parameter != "degree") continue;
    require(argument.syntax == Syntax::Number && argument.number >= 1 &&
            argument.number == std::floor(argument.number));
    if (argument.number > limits::kPolynomialDegree) {
      throw Error("too-large",
                  concat({"The degree of poly() may be at most ", grouped(limits::kPolynomialDegree), "."}));
    }
  }
  require(matched == call.parts.size());
}

bool standsAlone(const Expression& expression) {
  return expression.isCall("factor") || expression.isCall("poly") || expression.isCall("offset");
}

}  // namespace betahat
