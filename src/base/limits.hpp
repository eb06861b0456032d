// The limits that bound time, memory and stack for every input. docs/language.md lists them for users.
#pragma once

#include <cstdint>

namespace wgslc::limits {

constexpr uint32_t kSourceBytes = (1U << 24) - 1;  // A token holds a name's id or a literal's length in 24 bits.
constexpr uint32_t kMessages = 1000;
constexpr uint32_t kAbandonedStatements = 4000;  // Counts the silent follow-on failures too.
constexpr uint32_t kStatementDepth = 255;
constexpr uint32_t kExpressionDepth = 255;
constexpr uint32_t kTypeDepth = 64;
constexpr uint64_t kTypeBytes = UINT32_MAX;
constexpr uint32_t kAnalysisSteps = 30'000'000;     // For each of the analyses whose cost can outgrow the source.
constexpr uint32_t kConstantComponents = 1U << 21;  // In all the results that one step computes.
constexpr uint32_t kConstantOperations = 1U << 22;  // On components, in all the builtins that one step evaluates.
constexpr uint32_t kInvocations = INT32_MAX;  // In a workgroup. It keeps the sums that zero its memory in 32 bits.
constexpr uint32_t kModules = 4096;           // That one WESL shader loads.
constexpr uint32_t kPathSegments = 64;
constexpr uint32_t kSegmentsInFile = 1U << 22;  // Of all its paths, with each import written out.
constexpr uint32_t kReExports = 64;             // On the way to one declaration.
constexpr uint32_t kMatrixExtent = 1024;        // The columns or rows of a subgroup matrix.
constexpr uint32_t kFormatBytes = 65'000;       // Of `debugPrintf`. It must fit in one SPIR-V string.
constexpr uint32_t kFunctionCopies = 4096;
constexpr uint32_t kOutputWords = 1U << 24;

// Past these the race checker follows less, and says nothing.
constexpr int64_t kRaceEffort = 50'000'000;  // For an entry point, in the units of `races::Effort`.
constexpr int64_t kRacePipelineEffort = 16 * kRaceEffort;
constexpr uint32_t kRaceInvocations = 4096;
constexpr uint32_t kRaceLeaves = 1U << 16;  // The scalars and vectors in one value.
constexpr uint32_t kVariants = 1U << 16;    // Of one shader, in one check.
constexpr uint32_t kVariations = 64;

// The preprocessor's, for all the files of a module. docs/preprocessor.md lists them.
constexpr uint32_t kIncludeDepth = 64;
constexpr uint32_t kIncludes = 16'384;
constexpr uint32_t kIncludedBytes = 1U << 26;  // A file counts each time it is read.
constexpr uint32_t kFileNameBytes = 1024;
constexpr uint32_t kConditionDepth = 255;  // Of an `#if` in others, and of the expression in one.
constexpr uint32_t kMacroParameters = 127;
constexpr uint32_t kMacroDepth = 64;  // Of a call in the arguments of others.
constexpr uint32_t kMacroTokens = 1'000'000;
constexpr uint32_t kMacroTokenBytes = 16;  // A longer token counts as several.

// From SPIR-V's table of universal limits, and its 16-bit word count.
constexpr uint32_t kConstructorArguments = 65'532;
constexpr uint32_t kStructMembers = 16'383;
constexpr uint32_t kParameters = 255;
constexpr uint32_t kCaseSelectors = 16'383;
constexpr uint32_t kControlFlowDepth = 1023;
constexpr uint32_t kGlobalVariables = 65'535;
constexpr uint32_t kLocalVariables = 524'287;
constexpr uint32_t kIds = 4'194'303;
constexpr uint32_t kInstructionWords = 65'535;

}  // namespace wgslc::limits
