#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace betahat {

/// Numbers distinct texts in the order in which they first come. It keeps them in one block: std::unordered_map's
/// node for each text is several times slower on a column of names.
class TextPool {
 public:
  /// A new text that is not to be `remembered` gets another number if it comes again.
  std::uint32_t add(std::string_view text, bool remembered = true);
  /// Gives the text a new number without looking for it.
  std::uint32_t append(std::string_view text);
  void reserve(std::size_t count);
  std::size_t size() const { return ends_.size(); }
  /// Valid until the next `add`.
  std::string_view operator[](std::size_t index) const {
    const std::size_t start = index == 0 ? 0 : ends_[index - 1];
    return {bytes_.data() + start, ends_[index] - start};
  }

 private:
  struct Slot {
    std::uint32_t hash = 0;
    /// The index plus 1, or 0 in a free slot.
    std::uint32_t number = 0;
  };

  // Not a string, whose short contents would move with the pool.
  std::vector<char> bytes_;
  std::vector<std::uint32_t> ends_;
  std::vector<Slot> slots_;
  std::size_t usedSlots_ = 0;
};

/// The bytes of a number, so that a pool can find distinct numbers too.
inline std::string_view viewBytes(const double& value) { return {reinterpret_cast<const char*>(&value), sizeof value}; }

}  // namespace betahat
