#include "design/centring.hpp"

#include <cmath>
#include <map>

namespace betahat {
namespace {

using Key = std::vector<std::size_t>;

/// Writes over `key`, whose memory then serves for every look-up.
const Key& keyOf(const std::vector<Coding>& codings, const Monomial& monomial, Key& key) {
  key.clear();
  for (const auto& coding : codings) key.push_back(kAbsent - 2 * coding.factor - coding.skipped);
  for (const auto& power : monomial) {
    if (power.degree == 0) continue;
    key.push_back(power.base);
    key.push_back(power.degree);
  }
  return key;
}

/// Counts down through the degrees of the centred powers, like an odometer.
bool lower(Monomial& lowered, const Monomial& full) {
  for (std::size_t i = 0; i < full.size(); ++i) {
    if (!full[i].centred) continue;
    if (lowered[i].degree-- > 0) return true;
    lowered[i].degree = full[i].degree;
  }
  return false;
}

/// The binomial theorem's term of (x - centre)^d for the lowered degrees, between two scaled slots.
Lowering loweringOf(const Monomial& full, const Monomial& lowered, std::size_t target, int targetExponent,
                    const std::vector<Base>& bases) {
  Lowering lowering{target, {1}};
  int exponent = targetExponent, roundedDrops = 0, drops = 0;
  for (std::size_t i = 0; i < full.size(); ++i) {
    const Base& base = bases[full[i].base];
    const int scale = base.exponent(full[i].centred);
    exponent -= lowered[i].degree * scale;
    for (int drop = 1; drop <= full[i].degree - lowered[i].degree; ++drop) {
      lowering.multiple =
          lowering.multiple * exactProduct<double>(-std::ldexp(base.centre, -scale), lowered[i].degree + drop);
      if (drop > 1) lowering.multiple = lowering.multiple / Wide{static_cast<double>(drop)};
      roundedDrops += !base.exact;
      lowering.carriesFloat32Rounding = base.hasFloat32Rounding;
      ++drops;
    }
  }
  lowering.multiple = timesPowerOfTwo(lowering.multiple, exponent);
  lowering.carriesRounding = drops == 1 && roundedDrops == 1;
  return lowering;
}

}  // namespace

void centreSlots(std::vector<Slot>& slots, const std::vector<Base>& bases) {
  std::map<Key, std::size_t> earlier;
  Monomial lowered;
  Key key;
  key.reserve(8);
  for (std::size_t index = 0; index < slots.size(); ++index) {
    Slot& slot = slots[index];
    for (auto& power : slot.monomial) {
      power.centred = true;
      std::vector<Lowering> lowerings;
      const auto lowerTo = [&](const std::vector<Coding>& codings, Lowering::Route route) {
        const auto found = earlier.find(keyOf(codings, lowered, key));
        if (found == earlier.end() || slots[found->second].cellLevels != slot.cellLevels) return false;
        lowerings.push_back(loweringOf(slot.monomial, lowered, found->second, slots[found->second].exponent, bases));
        lowerings.back().route = route;
        return true;
      };
      // Other codings serve only a predictor that lies wholly far from 0, as times do. Groups that have columns of
      // their own may else be on scales so different that a common centre would cost the smaller its digits.
      const Base& base = bases[power.base];
      const bool mayRecode =
          slot.codings.size() < 2 && &base != &bases.back() && base.centredExponent + 3 < base.plainExponent;
      const auto lowerRecoded = [&] {
        using enum Lowering::Route;
        if (slot.codings.empty())
          return slots[0].codings.size() == 1 && !slots[0].codings[0].skipped && lowerTo(slots[0].codings, AllCells);
        const Coding other{slot.codings[0].factor, 1 - slot.codings[0].skipped};
        return other.skipped ? lowerTo({other}, PreviousCell) && lowerTo({}, FirstCellOnly)
                             : lowerTo({other}, NextCell);
      };
      for (lowered = slot.monomial; power.centred && lower(lowered, slot.monomial);) {
        power.centred = lowerTo(slot.codings, Lowering::Route::SameCell) || (mayRecode && lowerRecoded());
      }
      if (power.centred) slot.lowerings = std::move(lowerings);
      slot.exponent += power.degree * bases[power.base].exponent(power.centred);
    }
    earlier.emplace(keyOf(slot.codings, slot.monomial, key), index);
  }
}

}  // namespace betahat
