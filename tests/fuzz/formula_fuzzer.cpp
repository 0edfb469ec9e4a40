#include <algorithm>
#include <cstdint>
#include <functional>

#include "formula/formula.hpp"
#include "fuzz_text.hpp"

using namespace betahat;

namespace {

class SmallCatalog final : public ColumnCatalog {
 public:
  const std::vector<std::string>& names() const override { return names_; }
  bool isCategorical(std::size_t column) const override { return names_[column] == "g"; }
  bool inDot(std::size_t column) override { return names_[column] != "id"; }

 private:
  std::vector<std::string> names_{"y", "a", "b", "c", "x", "X", "g", "id", "Größe", "mass (kg)", "log(Y)"};
};

void checkFormula(std::string_view text, FormulaVersion version) {
  SmallCatalog catalog;
  Notes notes;
  try {
    const Formula formula = parseFormula(text, catalog, notes, version);
    for (const Term& term : formula.terms) {
      require(!term.empty() && term.back() < formula.variables.size());
      require(std::ranges::adjacent_find(term, std::greater_equal()) == term.end());
      require(isUtf8(formula.labelOf(term)));
    }
    for (const auto& note : notes) require(isUtf8(note.message));
  } catch (const Error& error) {
    require(isUtf8(error.what()));
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  if (!isUtf8(text)) return -1;
  checkFormula(text, FormulaVersion::V1);
  checkFormula(text, FormulaVersion::Current);
  return 0;
}
