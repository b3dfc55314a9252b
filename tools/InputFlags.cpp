#include "tools/InputFlags.h"

#include "conformance/process/Guarded.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"

namespace vksmith::tools {
namespace {

CLI::Option *addSize(CLI::App &command, const char *name, std::vector<int32_t> &sizes,
                     const char *help) {
  auto parse = [name, &sizes](std::string text) {
    std::ranges::replace(text, 'x', ',');
    for (llvm::StringRef size : llvm::split(text, ','))
      if (size.trim().getAsInteger(10, sizes.emplace_back()) || sizes.back() < 1 ||
          sizes.size() > 3)
        throw CLI::ValidationError(name, "give one to three positive sizes, such as 64 or 8,8");
  };
  return command.add_option_function<std::string>(name, parse, help)->type_name("X[,Y[,Z]]");
}

CLI::Option *addArguments(CLI::App &command, input::InputOptions &input) {
  auto take = [&input](unsigned position, llvm::StringRef value) {
    input.given.erase(position);
    input.arguments.erase(position);
    if (value.starts_with("@"))
      input.given[position] = readArray("--arg", value);
    else
      input.arguments[position] = value;
  };
  return addByArgument(command, "--arg",
                       "The value of argument N, from 0, or of all its elements; or @FILE.npy",
                       take)
      ->type_name("N=VALUE");
}

} // namespace

CLI::Option *addByArgument(CLI::App &command, const char *name, const char *help,
                           const std::function<void(unsigned, llvm::StringRef)> &take) {
  auto parse = [name, take](const std::vector<std::string> &all) {
    static const llvm::Regex kNext(", *[0-9]+ *=");
    for (llvm::StringRef rest : all) {
      while (!rest.empty()) {
        llvm::SmallVector<llvm::StringRef, 1> next;
        size_t length = kNext.match(rest, &next) ? next[0].data() - rest.data() : rest.size();
        auto [position, value] = rest.take_front(length).split('=');
        unsigned number = 0;
        if (position.trim().getAsInteger(10, number) || value.empty())
          throw CLI::ValidationError(
              name, "give a position and a number or a file, such as 0=41 or 1=@in.npy");
        take(number, value.trim());
        rest = rest.substr(length + 1);
      }
    }
  };
  return command.add_option_function<std::vector<std::string>>(name, parse, help)
      ->allow_extra_args(false)
      ->take_all()
      ->type_name("N=@FILE");
}

input::NamedArray readArray(const char *flag, llvm::StringRef value) {
  value.consume_front("@");
  llvm::Expected<npy::Array> array = npy::read(value.str());
  if (!array)
    throw CLI::ValidationError(flag, llvm::toString(array.takeError()));
  return {value.str(), std::move(*array)};
}

InputFlags::InputFlags(CLI::App &command, bool needsMain)
    : CommonFlags(command, Scope::UsersPrograms) {
  input.needsMain = needsMain;
  command.add_option("--part", chosenPart, "Only this part, from 1, of a file split by // -----")
      ->transform(wholeNumber());
  CLI::Option *block = addSize(command, "--block", input.block, "The threads of a block");
  if (!needsMain)
    return;
  CLI::Option *entry =
      command.add_option("-e,--entry-point", input.entryPoint, "Start here, and not at @main");
  for (CLI::Option *option :
       {block, addSize(command, "--grid", input.grid, "The blocks of the launch; 1 by default"),
        command.add_option("--kernel", input.kernel, "Launch only this one, NAME or MODULE::NAME")
            ->excludes(entry),
        command.add_option("--seed", input.seed, "Chooses the values")->transform(wholeNumber()),
        command.add_option("--dynamic-size", input.dynamicSize, "Each ? of a memref's shape")
            ->transform(wholeNumber())
            ->check(CLI::Range(1, INT32_MAX).description("")),
        addArguments(command, input)})
    option->group("Generated inputs, for a kernel with no @main");
}

llvm::Expected<std::vector<InputFlags::NumberedPart>>
InputFlags::readParts(const std::string &file, std::string &text) const {
  if (llvm::Error error = readFile(file).moveInto(text))
    return error;
  llvm::Expected<std::vector<input::Part>> parts = input::splitParts(file, text);
  if (!parts)
    return parts.takeError();
  std::vector<NumberedPart> chosen;
  for (auto [index, part] : llvm::enumerate(*parts))
    if (chosenPart.value_or(index + 1) == index + 1)
      chosen.push_back(
          {parts->size() == 1 ? file : file + ", part " + std::to_string(index + 1), part});
  if (chosen.empty())
    return llvm::createStringError(
        llvm::formatv("{0}: --part must be from 1 to {1}", file, parts->size()).str());
  return chosen;
}

llvm::Expected<UserProgram> InputFlags::admit(const std::string &file,
                                              const NumberedPart &numbered) const {
  std::string text = numbered.part.inPlace();
  input::InputOptions wanted = input;
  wanted.takesPlainFunctions = transforms();
  wanted.judgesPasses = judgesPasses;
  wanted.assumptions = options.assumptions;
  // What a program prints is what a pass must keep.
  wanted.printsBuffers |= transforms() && judgesPasses;
  llvm::Expected<input::Admitted> admitted = process::admitGuarded(file, text, wanted);
  bool isTransformed = admitted && admitted->needsPasses;
  if (isTransformed) {
    if (llvm::Error error = process::textGuarded(file, options, [&](Progress &progress) {
                              return jit::applyPasses({file, text, {}, options}, progress);
                            }).moveInto(text))
      return error;
    wanted.takesPlainFunctions = false;
    wanted.printsBuffers = input.printsBuffers;
    admitted = process::admitGuarded(file, text, wanted);
    if (admitted && judgesPasses)
      admitted->note = "the passes were applied and not judged, since the reference cannot run the "
                       "program that they were given" +
                       (admitted->note.empty() ? "" : "\n" + admitted->note);
  }
  if (!admitted) {
    // A place with no line has only the label to say which part it is about.
    CheckResult refusal = resultOf(admitted.takeError());
    if (refusal.failure.place == Place{file})
      refusal.failure.place = {numbered.label};
    return conclude(refusal);
  }
  UserProgram program{file,
                      numbered.label,
                      std::move(admitted->rewritten),
                      std::move(admitted->listing),
                      std::move(admitted->note),
                      std::move(admitted->exported),
                      isTransformed};
  if (program.text.empty())
    program.text = std::move(text);
  if (program.listing.empty() && input.wantsListing)
    program.listing = numbered.part.text;
  return program;
}

llvm::Error
InputFlags::forEachProgram(const std::string &file, std::set<int> &statuses,
                           llvm::function_ref<llvm::Expected<int>(UserProgram &)> visit) const {
  std::string text;
  std::vector<NumberedPart> parts;
  if (llvm::Error error = readParts(file, text).moveInto(parts))
    statuses.insert(complain(std::move(error)));
  for (const NumberedPart &part : parts) {
    llvm::Expected<UserProgram> program = admit(file, part);
    llvm::Expected<int> status =
        program ? visit(*program) : onRefusal(part.label, program.takeError());
    if (!status)
      return status.takeError();
    statuses.insert(*status);
  }
  return llvm::Error::success();
}

llvm::Expected<UserProgram> InputFlags::onlyProgram(const std::string &file) const {
  std::string text;
  llvm::Expected<std::vector<NumberedPart>> parts = readParts(file, text);
  if (!parts)
    return parts.takeError();
  if (parts->size() > 1)
    return llvm::createStringError(
        llvm::formatv("{0}: it has {1} parts; choose one with --part", file, parts->size()).str());
  return admit(file, parts->front());
}

void printNote(const UserProgram &program) {
  if (!program.note.empty())
    for (llvm::StringRef line : llvm::split(program.note, '\n'))
      llvm::errs() << "vksmith: " << program.label << ": " << line << '\n';
}

} // namespace vksmith::tools
