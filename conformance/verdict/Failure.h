// Why a check did not pass, as data. Text is made from it last, and is never read back.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

namespace vksmith {

enum class Reason : uint8_t {
#define REASON(enumerator, ...) enumerator,
#include "conformance/verdict/Reasons.def"
};
size_t countOf(Reason);

/// Whether a rule of SPIR-V names the fault more closely than "a wrong result" does.
bool namesSpirvRule(Reason reason);

/// What a check was doing.
enum class Stage : uint8_t { Load, Transform, Compile, Validate, Reference, Driver };
constexpr size_t countOf(Stage) { return static_cast<size_t>(Stage::Driver) + 1; }

struct Place {
  std::string file = {};
  /// From 1. 0 where it is not known.
  unsigned line = 0, column = 0;

  bool empty() const { return file.empty() && line == 0; }
  /// "file:line:column", as far as that is known.
  std::string str() const;
  bool operator==(const Place &) const = default;
  friend auto fieldsOf(Place &p) { return std::tie(p.file, p.line, p.column); }
};

/// An element, or a print, that a device got wrong.
struct Difference {
  /// None for a print.
  std::optional<unsigned> argument = {};
  uint64_t element = 0;
  std::string got = {}, permitted = {};
  /// The name and place of the op that should have stored it. Empty for a stray write.
  std::string storedBy = {};
  Place storedAt = {};

  friend auto fieldsOf(Difference &d) {
    return std::tie(d.argument, d.element, d.got, d.permitted, d.storedBy, d.storedAt);
  }
};

struct WrongResult {
  /// From 1.
  unsigned launch = 0;
  std::string kernel = {};
  /// The first few, and how many there were in all.
  std::vector<Difference> differences = {};
  uint64_t count = 0;

  friend auto fieldsOf(WrongResult &w) {
    return std::tie(w.launch, w.kernel, w.differences, w.count);
  }
};

struct Failure {
  Reason reason = Reason::Stated;
  /// What the reason's wording leaves open, such as a signal's name or another tool's diagnostic.
  std::string detail = {};
  Place place = {};
  /// What was running, as far as that is known.
  Stage stage = Stage::Load;
  std::string pass = {}, pattern = {};
  /// Lines that only a reader needs, such as the last that a crashed process printed.
  std::string notes = {};
  WrongResult wrongResult = {};
  /// In Stage::Transform: the steps that changed the program, as --transform takes them. The last
  /// is the guilty one.
  std::vector<std::string> steps = {};
  /// After a crash of a pass or an outside tool: the innermost functions, from the top.
  std::vector<std::string> frames = {};

  /// One line, with no place.
  std::string summary() const;
  /// All of it. The first line sums it up.
  std::string describe() const;
  /// The reason in words that never change, with the detail's first line if that tells causes
  /// apart.
  std::string key() const;

  friend auto fieldsOf(Failure &f) {
    return std::tie(f.reason, f.detail, f.place, f.stage, f.pass, f.pattern, f.notes, f.wrongResult,
                    f.steps, f.frames);
  }
};

} // namespace vksmith
