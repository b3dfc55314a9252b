// Cases on the types and ops of machine learning. Each is a few independent statements, which take
// ordinary numbers from a thread's row of the inputs, and leave ordinary numbers in its row.
#pragma once

#include "fuzz/generator/CaseConfig.h"
#include "fuzz/generator/Numbers.h"
#include "fuzz/generator/Text.h"

namespace vksmith::generator {

inline constexpr const char *kMlFamily = "ml";

class MlCase {
public:
  MlCase(Dice &dice, const Options &options);

  /// Writes an op with one result, and gives its name.
  std::string emit(std::string_view pattern, Pieces pieces = {});
  void line(std::string_view pattern, Pieces pieces = {}) { body += fill(pattern, pieces) + "\n"; }
  std::string newName() { return fill("%v$0", {valueCount++}); }
  std::string index(int64_t number) { return emit("arith.constant $0 : index", {number}); }

  /// An i32 with any bits, and an f32 that is often a tie of a small float.
  std::string word() { return load("%words", "!words"); }
  std::string real() { return load("%reals", "!reals"); }
  /// Of i32 or f32.
  void output(const std::string &value, ElementType type);
  /// A new argument of the kernel, with these contents.
  std::string buffer(const std::string &type, const std::string &contents);

  bool permits(std::string_view op) const { return options.profile.ops.has(op, I32); }
  std::string write();

  Dice &dice;
  const Options &options;
  /// For its target and types.
  const CaseConfig config;
  /// Two blocks of `blockSize`. `%row` numbers them.
  const int64_t blockSize, threads;

private:
  struct Buffer {
    std::string name, type, contents;
  };

  std::string load(const char *buffer, const char *type);
  void addStatement();
  std::string hostCode() const;

  std::string body;
  std::vector<Buffer> buffers;
  int valueCount = 0, wordCount = 0, realCount = 0;
};

// Each writes one statement, or nothing if the target cannot run it.
void writeOddIntegers(MlCase &kernel);
void writeSmallFloats(MlCase &kernel);
void writePackedVector(MlCase &kernel);
void writeScan(MlCase &kernel);
void writeMaskedOuterProduct(MlCase &kernel);
void writeMemRefOfVectors(MlCase &kernel);
void writeWarp(MlCase &kernel);
void writeMatrices(MlCase &kernel);

} // namespace vksmith::generator
