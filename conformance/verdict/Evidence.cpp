#include "conformance/verdict/Evidence.h"

namespace vksmith {

void Evidence::completeFrom(Evidence other) {
  auto complete = [](auto &own, auto &offered) {
    if (own.empty())
      own = std::move(offered);
  };
  std::apply(
      [&](auto &...own) {
        std::apply([&](auto &...offered) { (complete(own, offered), ...); }, fieldsOf(other));
      },
      fieldsOf(*this));
}

} // namespace vksmith
