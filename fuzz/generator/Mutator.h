// Changes to genomes that make sense as changes to programs.
#pragma once

#include "fuzz/generator/Generator.h"

namespace vksmith::generator {

/// A genome such as a seeded case would have.
Genome drawGenome(Choices &choices, const Options &options);

/// Mostly one small change. New statements keep to `options`.
void mutate(Genome &genome, Choices &choices, const Options &options);

/// `first`, with a run of `second`'s statements in place of some of its own.
Genome crossOver(const Genome &first, const Genome &second, Choices &choices);

/// Drops statements until at most `count` are left.
void shorten(Genome &genome, size_t count, Choices &choices);

} // namespace vksmith::generator
