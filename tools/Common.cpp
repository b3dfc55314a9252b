#include "tools/Commands.h"

#include "conformance/check/Catalog.h"
#include "conformance/check/Limits.h"
#include "lowering/Pipeline.h"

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

CommonFlags::CommonFlags(CLI::App &command) {
  command
      .add_option("--device", device,
                  "An index or a part of a name from 'vksmith devices', or 'reference'")
      ->envname("VKSMITH_DEVICE");
  auto *builtIn = command.add_option("--pipeline", pipeline, "The lowering under test")
                      ->transform(CLI::IsMember({"vksmith", "stock"}, CLI::ignore_case))
                      ->capture_default_str();
  auto *outside =
      command
          .add_option("--compiler", options.compilerCommand,
                      "A shell command to test instead; it may use {input} and {output}")
          ->excludes(builtIn);
  addList(command, "--without", hidden, "Features of the device to hide, such as int8,int16");
  addList(command, "--passes", passes, "Optional passes to run")
      ->excludes(outside)
      ->transform(CLI::IsMember(std::vector<std::string>(std::begin(lowering::optional_pass::kAll),
                                                         std::end(lowering::optional_pass::kAll)),
                                CLI::ignore_case));
  command.add_option("--spirv-val", options.validatorPath,
                     "A newer validator, to run after the built-in one");
  command.add_option("--step-budget", options.stepBudget, "Ops that the reference may execute")
      ->transform(wholeNumber())
      ->check(CLI::PositiveNumber)
      ->capture_default_str();
  command
      .add_option("--timeout", options.timeoutSeconds,
                  "Seconds allowed for one compilation, or for one launch of a check")
      ->check(positiveSeconds())
      ->capture_default_str();
}

llvm::Expected<check::CheckOptions> CommonFlags::resolveOptions() const {
  check::CheckOptions resolved = options;
  resolved.stockPipeline = pipeline == "stock";
  for (const std::string &name : passes)
    if (llvm::Error error = lowering::optional_pass::checkName(name, resolved.stockPipeline))
      return error;
  resolved.optionalPasses = {passes.begin(), passes.end()};
  if (llvm::Error error = lowering::parseFeatures(hidden).moveInto(resolved.hiddenFeatures))
    return error;
  return resolved;
}

llvm::Expected<check::Job> CommonFlags::resolve() const {
  check::Job job;
  if (llvm::Error error = resolveOptions().moveInto(job.options))
    return error;
  if (llvm::Error error = check::findDevice(ownExecutable(), device).moveInto(job.device))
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
  for (std::string text; text.size() <= check::limit::kFileBytes;) {
    llvm::Expected<size_t> size = fs::readNativeFile(*file, piece);
    if (!size)
      return cannotRead(llvm::toString(size.takeError()));
    if (*size == 0)
      return text;
    text.append(piece.data(), *size);
  }
  return cannotRead("it is larger than " + llvm::Twine(check::limit::kFileBytes >> 20) + " MiB");
}

int complain(llvm::Error error) {
  check::CheckResult result = check::resultOf(std::move(error));
  std::fflush(stdout);
  llvm::outs().flush();
  llvm::errs() << "vksmith: "
               << (result.verdict == check::Verdict::BadInput ? "error" : nameOf(result.verdict))
               << ": " << result.message << "\n";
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
    status = status == check::kFailureFound ? status : bad;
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
        std::_Exit(check::kFailureFound);
    });
  return interrupted;
}

} // namespace vksmith::tools
