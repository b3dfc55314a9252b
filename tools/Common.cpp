#include "tools/Commands.h"

#include "conformance/input/Limits.h"
#include "conformance/process/Catalog.h"
#include "conformance/toolchain/Subject.h"
#include "conformance/transform/Validation.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

#include <csignal>
#include <ctime>
#include <filesystem>

namespace vksmith::tools {

CLI::Validator wholeNumber() {
  auto normalize = [](std::string &text) -> std::string {
    uint64_t number = 0;
    if (llvm::StringRef(text).getAsInteger(10, number))
      return "'" + text + "' is not a whole number from 0 to 2^64 - 1";
    text = std::to_string(number);
    return "";
  };
  return {normalize, ""};
}

CLI::Validator positiveSeconds() {
  auto check = [](const std::string &text) -> std::string {
    double seconds = 0;
    bool isSound = llvm::to_float(text, seconds) && std::isfinite(seconds) && seconds > 0;
    return isSound ? "" : "'" + text + "' is not a positive number of seconds";
  };
  return {check, ""};
}

CLI::Option *addTime(CLI::App &command, std::optional<double> &seconds, const char *help) {
  return command.add_option("--time", seconds, help)
      ->check(positiveSeconds())
      ->transform(CLI::AsNumberWithUnit(
          std::map<std::string, double>{{"s", 1}, {"m", 60}, {"min", 60}, {"h", 3600}}))
      ->option_text("TIME");
}

CLI::Option *CommonFlags::addOption(CLI::App &command, const toolchain::OptionSpec &spec) {
  auto set = [this, &spec](const std::string &value) {
    if (llvm::Error error = spec.parse(value, options))
      problem = llvm::toString(std::move(error)) + " (in " + spec.flag.str() + ")";
  };
  using Arity = toolchain::OptionSpec::Arity;
  if (spec.arity == Arity::Switch)
    return command.add_flag_callback(spec.flag.str(), [set] { set("true"); }, spec.help.str());
  if (spec.arity == Arity::One)
    return command.add_option_function<std::string>(spec.flag.str(), set, spec.help.str());
  auto setEach = [set](const std::vector<std::string> &values) { llvm::for_each(values, set); };
  CLI::Option *option = asList(command.add_option_function<std::vector<std::string>>(
      spec.flag.str(), setEach, spec.help.str()));
  return spec.arity == Arity::List ? option : option->delimiter('\0');
}

CommonFlags::CommonFlags(CLI::App &command, Scope scope) {
  command
      .add_option("--device", device,
                  "An index or a part of a name from 'vksmith devices', or 'reference'")
      ->envname("VKSMITH_DEVICE");
  for (const toolchain::OptionSpec &spec : toolchain::optionSpecs()) {
    if ((spec.isForUsersPrograms && scope != Scope::UsersPrograms) ||
        (scope == Scope::Settings && spec.role != toolchain::OptionSpec::Role::Setting))
      continue;
    std::string choices = spec.choices ? ":{" + llvm::join(spec.choices(), ",") + "}" : "";
    CLI::Option *option = addOption(command, spec)
                              ->type_name(spec.valueName.str() + choices)
                              ->default_str(llvm::join(spec.print({}), ","));
    if (spec.excludes)
      option->excludes(spec.excludes);
  }
}

llvm::Expected<toolchain::Options> CommonFlags::resolveOptions() const {
  if (!problem.empty())
    return llvm::createStringError(problem);
  if (llvm::Error error = options.validate())
    return error;
  if (llvm::Error error = transform::validate(options))
    return error;
  return options;
}

std::string CommonFlags::deviceSelector() const {
  return device.empty() && judgesPasses && toolchain::needsNoDevice(options) ? "reference" : device;
}

llvm::Expected<jit::Job> CommonFlags::resolve() const {
  jit::Job job;
  if (llvm::Error error = resolveOptions().moveInto(job.options))
    return error;
  if (llvm::Error error =
          process::findDevice(ownExecutable(), deviceSelector()).moveInto(job.device))
    return error;
  return job;
}

std::string ownExecutable() { return llvm::sys::fs::getMainExecutable("vksmith", nullptr); }

llvm::Expected<std::string> readFile(const std::string &path) {
  namespace fs = llvm::sys::fs;
  auto cannotRead = [&](const llvm::Twine &why) {
    return llvm::createStringError("cannot read " + path + ": " + why);
  };
  llvm::Expected<fs::file_t> file =
      path == "-" ? fs::getStdinHandle() : fs::openNativeFileForRead(path);
  if (!file)
    return cannotRead(llvm::toString(file.takeError()));
  llvm::scope_exit close([&] {
    if (path != "-")
      std::ignore = fs::closeFile(*file);
  });
  // Piece by piece, since a pipe has no size and may have no end.
  std::array<char, 1 << 16> piece;
  for (std::string text; text.size() <= input::limit::kFileBytes;) {
    llvm::Expected<size_t> size = fs::readNativeFile(*file, piece);
    if (!size)
      return cannotRead(llvm::toString(size.takeError()));
    if (*size == 0)
      return text;
    text.append(piece.data(), *size);
  }
  return cannotRead("it is larger than " + llvm::Twine(input::limit::kFileBytes >> 20) + " MiB");
}

int complain(llvm::Error error) {
  CheckResult result = resultOf(std::move(error));
  std::fflush(stdout);
  llvm::outs().flush();
  llvm::errs() << "vksmith: "
               << (result.verdict == Verdict::BadInput ? "error" : nameOf(result.verdict)) << ": "
               << result.message() << "\n";
  return exitStatusOf(result.verdict);
}

int finishOutput(int status) {
  // LLVM would end the process over an error that is left in one of its streams.
  llvm::outs().flush();
  std::error_code error = llvm::outs().error();
  llvm::outs().clear_error();
  // A program's own output goes through C's stream.
  if (std::fflush(stdout) != 0)
    error = llvm::errnoAsErrorCode();
  else if (std::ferror(stdout) != 0)
    error = std::make_error_code(std::errc::io_error);
  if (error && error != std::errc::broken_pipe) {
    int bad = complain(llvm::createStringError("cannot write output: " + error.message()));
    status = status == kFailureFound ? status : bad;
  }
  llvm::errs().clear_error();
  return status;
}

llvm::Error requireDistinct(const std::string &output, const std::string &other) {
  namespace fs = std::filesystem;
  std::error_code absent;
  auto resolved = [&](const std::string &path) {
    return fs::weakly_canonical(fs::absolute(path, absent), absent);
  };
  if (output.empty() || output == "-" || fs::is_other(output, absent) ||
      resolved(output) != resolved(other))
    return llvm::Error::success();
  return llvm::createStringError("writing " + output + " would destroy " + other);
}

const std::atomic<bool> &catchInterrupts() {
  static std::atomic<bool> interrupted;
  static std::atomic<std::time_t> firstAt;
  for (int signal : {SIGINT, SIGTERM})
    std::signal(signal, [](int) {
      // timeout(1) sends each signal twice in a row, to the process and to its group.
      std::time_t now = std::time(nullptr);
      if (!interrupted)
        firstAt = now;
      if (interrupted.exchange(true) && now > firstAt + 1)
        std::_Exit(kFailureFound);
    });
  return interrupted;
}

} // namespace vksmith::tools
