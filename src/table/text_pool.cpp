#include "table/text_pool.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "table/text.hpp"

namespace betahat {
namespace {

// Up to eight bytes in one word, by loads that may overlap. Texts of one length have one word only if they are equal.
[[gnu::always_inline]] inline std::uint64_t lastWord(std::string_view text) {
  const char* const bytes = text.data();
  const std::size_t size = text.size();
  if (size >= 8) return loadWord(bytes + size - 8);
  if (size >= 4) return loadWord<std::uint32_t>(bytes) << 32 | loadWord<std::uint32_t>(bytes + size - 4);
  if (size == 0) return 0;
  return loadWord<std::uint8_t>(bytes) << 16 | loadWord<std::uint8_t>(bytes + size / 2) << 8 |
         loadWord<std::uint8_t>(bytes + size - 1);
}

// WebAssembly's std::hash and memcmp go only a few bytes at a time.
std::uint32_t hashOf(std::string_view text) {
  const auto mix = [](std::uint64_t word) { return (word ^ (word >> 29)) * 0x9E37'79B9'7F4A'7C15; };
  std::uint64_t hash = text.size();
  for (std::size_t i = 0; i + 8 < text.size(); i += 8) hash = mix(hash ^ loadWord(text.data() + i));
  return mix(mix(hash ^ lastWord(text))) >> 32;
}

// WebAssembly's memory.copy is a call into the host, which costs more than a short text's words do.
void copyText(std::string_view text, char* target) {
  if (text.size() < 8) return static_cast<void>(std::ranges::copy(text, target));
  for (std::size_t i = 0; i < text.size(); i += 8) {
    const std::size_t offset = std::min(i, text.size() - 8);
    std::memcpy(target + offset, text.data() + offset, 8);
  }
}

bool areEqual(std::string_view a, std::string_view b) {
  if (a.size() != b.size()) return false;
  std::uint64_t difference = lastWord(a) ^ lastWord(b);
  for (std::size_t i = 0; i + 8 < a.size(); i += 8) {
    difference |= loadWord(a.data() + i) ^ loadWord(b.data() + i);
  }
  return difference == 0;
}

}  // namespace

std::uint32_t TextPool::add(std::string_view text, bool remembered) {
  if (2 * usedSlots_ >= slots_.size()) reserve(slots_.size());
  const std::uint32_t hash = hashOf(text);
  const std::size_t mask = slots_.size() - 1;
  std::size_t place = hash & mask;
  for (; slots_[place].number != 0; place = (place + 1) & mask) {
    const Slot slot = slots_[place];
    if (slot.hash == hash && areEqual((*this)[slot.number - 1], text)) return slot.number - 1;
  }
  if (remembered) {
    slots_[place] = {hash, static_cast<std::uint32_t>(size() + 1)};
    ++usedSlots_;
  }
  return append(text);
}

std::uint32_t TextPool::append(std::string_view text) {
  const std::size_t start = ends_.empty() ? 0 : ends_.back();
  if (start + text.size() >= bytes_.size()) bytes_.resize(start + start / 2 + text.size() + 64);
  copyText(text, bytes_.data() + start);
  ends_.push_back(start + text.size());
  return size() - 1;
}

void TextPool::reserve(std::size_t count) {
  std::vector<Slot> larger(std::bit_ceil(std::max({std::size_t{16}, 2 * count, slots_.size()})));
  const std::size_t mask = larger.size() - 1;
  for (const Slot slot : slots_) {
    if (slot.number == 0) continue;
    std::size_t place = slot.hash & mask;
    while (larger[place].number != 0) place = (place + 1) & mask;
    larger[place] = slot;
  }
  slots_ = std::move(larger);
}

}  // namespace betahat
