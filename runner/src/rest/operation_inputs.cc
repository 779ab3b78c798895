#include "gtest_mr/rest/operation_inputs.h"

#include <algorithm>
#include <cstdio>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "gtest_mr/schema/hidden_members.h"
#include "gtest_mr/structures/custom.h"
#include "gtest_mr/structures/optional_of.h"
#include "gtest_mr/support/hash.h"
#include "gtest_mr/support/secrets.h"
#include "gtest_mr/support/text.h"
#include "rest/endings.h"
#include "rest/service.h"
#include "rest/side_effects.h"

namespace gtest_mr {
namespace internal {
namespace {

constexpr std::size_t kMostShownWarnings = 5;

// Each once in a run. They explain values that would otherwise look wrong.
void ShowWarnings(const std::vector<std::string>& warnings) {
  static std::mutex mutex;
  static std::set<std::string> shown;
  const std::lock_guard lock(mutex);
  for (std::size_t i = 0; i < std::min(warnings.size(), kMostShownWarnings); ++i) {
    if (!shown.insert(warnings[i]).second) continue;
    const bool is_last = i + 1 == kMostShownWarnings && warnings.size() > kMostShownWarnings;
    const std::string more = is_last ? " (and " + Grouped(warnings.size() - i - 1) + " more)" : "";
    std::printf("[  WARNING ] %s%s\n", Legible(Masked(warnings[i])).c_str(), more.c_str());
  }
  std::fflush(stdout);
}

template <typename Part>
ValuesOf ValuesWithWarnings(const Part& part, const ValueOptions& options = {}) {
  ValuesOf values(part, options);
  ShowWarnings(values.warnings());
  return values;
}

// Makes its generator when a value is first drawn, and again for another service.
template <typename T>
class OperationGen {
 public:
  using Make = std::function<Gen<T>(const openapi::Operation&)>;

  OperationGen(std::string operation, Make make, Location where)
      : operation_(std::move(operation)), make_(std::move(make)), where_(where) {}

  Gen<T> Get() {
    const std::shared_ptr<Service> current = Service::Current();
    const std::lock_guard lock(mutex_);
    if (current == service_) return *gen_;
    try {
      const openapi::Document& document = current->RequireDocument(operation_);
      ShowWarnings(document.warnings);
      gen_ = make_(document.At(operation_));
    } catch (const Error& error) {
      HaltTest(error.what(), where_);
    }
    service_ = current;
    return *gen_;
  }

 private:
  const std::string operation_;
  const Make make_;
  const Location where_;
  std::mutex mutex_;
  std::shared_ptr<Service> service_;
  std::optional<Gen<T>> gen_;
};

template <typename T>
Gen<T> FromOperation(std::string_view kind, std::string operation, Location where,
                     typename OperationGen<T>::Make make) {
  const std::uint64_t label = Mix(HashText(kind), HashText(operation));
  const auto gen = std::make_shared<OperationGen<T>>(std::move(operation), std::move(make), where);
  return MakeGen<T>(label, [gen](Tape& tape) { return Generate(gen->Get(), tape); });
}

// The operation belongs to the document of the service, which the function keeps alive.
auto HarmlessBodies(const openapi::Operation& write) {
  return
      [service = Service::Current(), &write](Json body, const std::optional<std::string>& spared) {
        return WithoutSideEffects(*service->document(), write, std::move(body), spared);
      };
}

Gen<Json> Harmless(const Gen<Json>& bodies, const openapi::Operation& write) {
  return bodies.Map([harmless = HarmlessBodies(write)](Json body) {
    return harmless(std::move(body), std::nullopt);
  });
}

Gen<InvalidValue> Harmless(const Gen<InvalidValue>& bodies, const openapi::Operation& write) {
  return bodies.Map([harmless = HarmlessBodies(write)](InvalidValue body) {
    body.value = harmless(std::move(body.value), body.breaks.pointer);
    return body;
  });
}

const openapi::Parameter& ParameterNamed(const openapi::Operation& operation,
                                         const std::string& name) {
  if (const openapi::Parameter* const parameter = operation.FindParameter(name)) return *parameter;
  std::string known;
  for (const openapi::Parameter& each : operation.parameters) {
    known += (known.empty() ? "; it has: " : ", ") + each.name;
  }
  throw Error(operation.Name() + " has no parameter \"" + Legible(name) + "\"" + known);
}

Gen<Json> ParametersOutsidePath(const openapi::Operation& operation, Location where) {
  std::vector<std::pair<std::string, Gen<std::optional<Json>>>> gens;
  for (const openapi::Parameter& parameter : operation.parameters) {
    if (parameter.in == openapi::In::kPath) continue;
    const ValuesOf values = ValuesWithWarnings(parameter);
    if (!parameter.required && !values.problem().empty()) continue;
    const bool is_shared =
        std::ranges::count(operation.parameters, parameter.name, &openapi::Parameter::name) > 1;
    const Gen<Json> gen = values.Normal(where);
    gens.emplace_back((is_shared ? std::string(NameOf(parameter.in)) + ":" : "") + parameter.name,
                      parameter.required
                          ? gen.Map([](Json value) { return std::optional(std::move(value)); })
                          : OptionalOf(gen));
  }
  return Custom([gens = std::move(gens)](Choices& choices) {
    Json parameters = Json::Object();
    for (const auto& [name, gen] : gens) {
      if (std::optional<Json> value = choices.Draw(gen)) parameters[name] = std::move(*value);
    }
    return parameters;
  });
}

}  // namespace
}  // namespace internal

using internal::FromOperation;
using internal::Location;
using openapi::Operation;

Gen<Json> BodyOf(std::string operation, const ValueOptions& options, Location where) {
  return FromOperation<Json>("BodyOf", std::move(operation), where, [=](const Operation& found) {
    return internal::Harmless(internal::ValuesWithWarnings(found, options).Normal(where), found);
  });
}

Gen<Json> BoundaryBodyOf(std::string operation, const ValueOptions& options, Location where) {
  return FromOperation<Json>(
      "BoundaryBodyOf", std::move(operation), where, [=](const Operation& found) {
        return internal::Harmless(internal::ValuesWithWarnings(found, options).Boundary(where),
                                  found);
      });
}

Gen<InvalidValue> InvalidBodyOf(std::string operation, const ValueOptions& options,
                                Location where) {
  return FromOperation<InvalidValue>(
      "InvalidBodyOf", std::move(operation), where, [=](const Operation& found) {
        return internal::Harmless(internal::ValuesWithWarnings(found, options).Invalid(where),
                                  found);
      });
}

Gen<Json> ParameterOf(std::string operation, std::string parameter, Location where) {
  const std::string kind = "ParameterOf " + parameter;
  return FromOperation<Json>(
      kind, std::move(operation), where,
      [where, name = std::move(parameter)](const Operation& found) {
        return internal::ValuesWithWarnings(internal::ParameterNamed(found, name)).Normal(where);
      });
}

Json WithoutWriteOnly(const std::string& operation, Json body, Location where) {
  try {
    const auto service = internal::Service::Current();
    const Operation& found = service->RequireDocument(operation).At(operation);
    if (found.body) {
      internal::RemoveMarked(&Schema::write_only, *found.body->content.front().schema, body);
    }
  } catch (const Error& error) {
    internal::HaltTest(error.what(), where);
  }
  return body;
}

Gen<Json> ParametersOf(std::string operation, Location where) {
  return FromOperation<Json>(
      "ParametersOf", std::move(operation), where,
      [=](const Operation& found) { return internal::ParametersOutsidePath(found, where); });
}

}  // namespace gtest_mr
