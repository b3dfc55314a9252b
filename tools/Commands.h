// The subcommands of vksmith. Each declares its flags, and returns what to run once they are read.
#pragma once

#include "conformance/jit/Jit.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

namespace vksmith::tools {

/// Returns the exit status.
using Action = std::function<llvm::Expected<int>()>;

Action declareDevices(CLI::App &command);
Action declareRun(CLI::App &command);
Action declareCheck(CLI::App &command);
Action declareCompile(CLI::App &command);
Action declareGenerate(CLI::App &command);
Action declareHunt(CLI::App &command);
Action declareFuzz(CLI::App &command);
Action declareReduce(CLI::App &command);
Action declareReplay(CLI::App &command);
Action declareConform(CLI::App &command);
Action declareReport(CLI::App &command);

/// With it, whatever keeps `check` from judging gives kCannotJudge, which `git bisect run` skips.
inline constexpr const char *kBisectFlag = "--bisect";
inline constexpr int kCannotJudge = 125;

/// Unlike CLI11's own conversion, it refuses a sign, and reads 010 as ten.
CLI::Validator wholeNumber();

/// Unlike CLI11's own check, it refuses NaN and infinity.
CLI::Validator positiveSeconds();

/// Adds --time.
CLI::Option *addTime(CLI::App &command, std::optional<double> &seconds, const char *help);

/// Makes a flag take values separated by commas, and be given again.
inline CLI::Option *asList(CLI::Option *option) {
  return option->delimiter(',')->allow_extra_args(false)->take_all();
}

template <typename Values>
CLI::Option *addList(CLI::App &command, const char *name, Values &values, const char *help) {
  return asList(command.add_option(name, values, help));
}

/// The flags that say what is under test.
class CommonFlags {
public:
  /// Those of the table of options that a command takes.
  enum class Scope : uint8_t { Settings, GeneratedPrograms, UsersPrograms };
  explicit CommonFlags(CLI::App &command, Scope scope = Scope::GeneratedPrograms);

  llvm::Expected<toolchain::Options> resolveOptions() const;
  std::string deviceSelector() const;
  /// With no program yet.
  llvm::Expected<jit::Job> resolve() const;
  bool compilesOnly() const { return options.compilesOnly; }
  bool transforms() const { return options.transforms(); }

  /// Otherwise the command only applies those of --transform, and needs its device as ever.
  bool judgesPasses = true;

protected:
  toolchain::Options options;

private:
  CLI::Option *addOption(CLI::App &command, const toolchain::OptionSpec &spec);

  std::string device;
  /// With a value that an option was given.
  std::string problem;
};

std::string ownExecutable();
/// "-" is standard input.
llvm::Expected<std::string> readFile(const std::string &path);

/// Says what went wrong on standard error, and returns the exit status for it.
int complain(llvm::Error error);

/// Flushes standard output, and returns `status` unless some of it was lost.
int finishOutput(int status);

/// Refuses an output that is another of the command's files, under whatever name.
llvm::Error requireDistinct(const std::string &output, const std::string &other);

/// Set by Ctrl-C or SIGTERM from this call on. Another, some seconds later, ends the process.
const std::atomic<bool> &catchInterrupts();

} // namespace vksmith::tools
