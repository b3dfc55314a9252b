#include "support/Npy.h"

#include <gmock/gmock.h>

namespace vksmith::npy {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string fileWith(const std::string &header, const std::string &data, char version = 1) {
  std::string length(version == 1 ? 2 : 4, '\0');
  length[0] = static_cast<char>(header.size());
  return std::string("\x93NUMPY") + version + '\0' + length + header + data;
}

std::string complaintAbout(const std::string &file) {
  return llvm::toString(parse(file).takeError());
}

TEST(Npy, TakesEachVersionOrderAndByteOrder) {
  for (char version : {1, 2, 3}) {
    Array array = llvm::cantFail(parse(fileWith(
        "{'descr': '>i2', 'fortran_order': True, 'shape': (2, 3), }\n", "aAdDbBeEcCfF", version)));
    EXPECT_EQ(array.typeName(), "int16");
    EXPECT_THAT(array.shape, ElementsAre(2, 3));
    EXPECT_EQ(array.bytes, "AaBbCcDdEeFf");
  }
}

TEST(Npy, ReadsWhatItWrites) {
  for (const Array &array :
       {Array{'f', 4, {}, "abcd"}, Array{'u', 1, {2}, "ab"}, Array{'b', 1, {0, 5}, ""}}) {
    std::string file = serialize(array);
    EXPECT_EQ((file.size() - array.bytes.size()) % 64, 0U);
    Array again = llvm::cantFail(parse(file));
    EXPECT_EQ(std::tie(again.kind, again.shape, again.bytes),
              std::tie(array.kind, array.shape, array.bytes));
  }
}

TEST(Npy, SaysWhatIsWrong) {
  const std::string file = serialize({'f', 4, {2}, "abcdefgh"});
  for (size_t size = 0; size < file.size(); ++size)
    EXPECT_THAT(complaintAbout(file.substr(0, size)), HasSubstr("cut short"));
  EXPECT_THAT(complaintAbout(file + file), HasSubstr("goes on"));
  EXPECT_THAT(complaintAbout("PK\3\4"), HasSubstr("numpy.savez"));
  auto with = [](const std::string &type, const std::string &shape) {
    return complaintAbout(
        fileWith("{'descr': " + type + ", 'fortran_order': False, 'shape': " + shape + "}", ""));
  };
  EXPECT_THAT(with("'|O'", "()"), HasSubstr("dtype '|O'"));
  EXPECT_THAT(with("[('a', '<f4')]", "()"), HasSubstr("records"));
  EXPECT_THAT(with("'<f4'", "(4294967296, 4294967296)"), HasSubstr("limit"));
  EXPECT_THAT(with("'<f4'", "(-1,)"), HasSubstr("not a list of sizes"));
}

} // namespace
} // namespace vksmith::npy
