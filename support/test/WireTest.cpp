#include "support/Wire.h"

#include <gtest/gtest.h>
#include <map>

namespace vksmith {
namespace {

enum class Colour : uint8_t { Red, Green };
constexpr size_t countOf(Colour) { return 2; }

struct Sample {
  Colour colour = Colour::Red;
  std::map<std::string, std::vector<int>> lists;
  std::optional<double> number;
  std::variant<bool, std::string> either;

  friend auto fieldsOf(Sample &s) { return std::tie(s.colour, s.lists, s.number, s.either); }
  bool operator==(const Sample &) const = default;
};

Sample sample() {
  return {Colour::Green, {{"a", {1, -2}}, {"", {}}}, 0.1, std::string("\xff\0x", 3)};
}

TEST(Wire, CarriesAnyBytes) {
  EXPECT_EQ(wire::decode<Sample>(wire::encode(sample())), sample());
  EXPECT_EQ(wire::decode<Sample>(wire::encode(Sample())), Sample());
}

TEST(Wire, RefusesWhatIsCutShortOrTooLong) {
  std::string bytes = wire::encode(sample());
  for (size_t size = 0; size < bytes.size(); ++size)
    EXPECT_FALSE(wire::decode<Sample>(bytes.substr(0, size))) << size;
  EXPECT_FALSE(wire::decode<Sample>(bytes + "x"));
}

TEST(Wire, RefusesAnEnumeratorThatIsNone) {
  EXPECT_EQ(wire::decode<Colour>("\x01"), Colour::Green);
  EXPECT_FALSE(wire::decode<Colour>("\x02"));
}

} // namespace
} // namespace vksmith
