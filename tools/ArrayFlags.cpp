#include "tools/ArrayFlags.h"

#include "support/Files.h"

#include "llvm/Support/FormatVariadic.h"

namespace vksmith::tools {

ArrayFlags::ArrayFlags(CLI::App &command, input::InputOptions &input) : input(input) {
  auto save = [this, &input](unsigned position, llvm::StringRef path) {
    path.consume_front("@");
    paths[position] = path;
    input.saved.insert(position);
  };
  auto expect = [&input](unsigned position, llvm::StringRef path) {
    input.expected[position] = readArray("--expect", path);
  };
  CLI::Option *expected =
      addByArgument(command, "--expect", "Fail unless argument N ends as this .npy file", expect);
  auto addTolerance = [&](const char *name, std::optional<double> &value, const char *help) {
    return command.add_option(name, value, help)
        ->check(CLI::NonNegativeNumber.description(""))
        ->needs(expected);
  };
  for (CLI::Option *option :
       {addByArgument(command, "--save", "Write argument N to an .npy file after the launch", save),
        expected,
        addTolerance("--rtol", relative,
                     "A tolerance for --expect, relative to the expected value"),
        addTolerance("--atol", absolute, "An absolute tolerance, which adds to that")})
    option->group("Results as NumPy arrays, for a kernel with no @main");
}

llvm::Error ArrayFlags::validate(llvm::ArrayRef<std::string> programs) const {
  std::vector<std::string> others = programs;
  for (const input::Arrays *arrays : {&input.given, &input.expected})
    for (const input::NamedArray &named : llvm::make_second_range(*arrays))
      others.push_back(named.path);
  for (const std::string &path : llvm::make_second_range(paths)) {
    for (const std::string &other : others)
      if (llvm::Error error = requireDistinct(path, other))
        return error;
    others.push_back(path);
  }
  if (!paths.empty() && programs.size() > 1)
    return llvm::createStringError("--save is for one program");
  return llvm::Error::success();
}

llvm::Expected<std::string> ArrayFlags::settle(
    const UserProgram &program, llvm::ArrayRef<ExportedBuffer> exports,
    llvm::function_ref<llvm::Expected<std::vector<ExportedBuffer>>()> ofReference) const {
  std::optional<std::vector<ExportedBuffer>> permitted;
  std::string lines;
  for (auto [index, buffer] : llvm::enumerate(exports)) {
    if (!program.exported.contains(buffer.argument))
      continue;
    const input::ArrayType &type = program.exported.at(buffer.argument);
    auto given = input.given.find(buffer.argument), expected = input.expected.find(buffer.argument);
    if (auto path = paths.find(buffer.argument); path != paths.end())
      if (llvm::Error error = writeFile(
              path->second, npy::serialize(input::toArray(
                                type, buffer.bytes,
                                given == input.given.end() ? nullptr : &given->second.array))))
        return error;
    if (expected == input.expected.end())
      continue;
    std::string want = llvm::cantFail(input::bytesAs(type, expected->second));
    input::Tolerance tolerance{relative.value_or(0), absolute.value_or(0)};
    std::string differences = input::compare(type, buffer.bytes, want, tolerance, {});
    if (!differences.empty() && !relative && !absolute && input::floatTypeOf(type)) {
      // A program that the reference cannot run has no intervals.
      if (!permitted)
        permitted = llvm::expectedToOptional(ofReference()).value_or(std::vector<ExportedBuffer>());
      if (index < permitted->size())
        differences =
            input::compare(type, buffer.bytes, want, tolerance, (*permitted)[index].bounds);
      if (!differences.empty())
        differences += "\n--rtol and --atol state a tolerance";
    }
    if (!differences.empty())
      lines += llvm::formatv("{0}argument {1} is not as in {2}: {3}", lines.empty() ? "" : "\n",
                             buffer.argument, expected->second.path, differences);
  }
  return lines;
}

} // namespace vksmith::tools
