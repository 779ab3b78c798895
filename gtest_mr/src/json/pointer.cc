#include "gtest_mr/json/pointer.h"

#include <utility>

#include "gtest_mr/json/json.h"
#include "gtest_mr/support/error.h"
#include "gtest_mr/support/number_from.h"
#include "gtest_mr/support/text.h"
#include "json/storage.h"

namespace gtest_mr {
namespace internal {

std::vector<std::string> SplitPointer(std::string_view pointer) {
  const auto refuse = [&](const std::string& remedy) {
    throw Error("\"" + Legible(pointer) + "\" is not a JSON Pointer; " + remedy);
  };
  if (!pointer.empty() && pointer[0] != '/') refuse("start it with \"/\", as in \"/items/0/id\"");
  std::vector<std::string> tokens;
  for (std::size_t i = 0; i < pointer.size(); ++i) {
    if (pointer[i] == '/') {
      tokens.emplace_back();
    } else if (pointer[i] != '~') {
      tokens.back() += pointer[i];
    } else {
      const std::string_view escape = pointer.substr(i++, 2);
      if (escape != "~0" && escape != "~1") refuse("write \"~\" as \"~0\"");
      tokens.back() += escape == "~0" ? '~' : '/';
    }
  }
  return tokens;
}

std::string PointerStep(std::string_view key) {
  std::string step = "/";
  for (const char byte : key) {
    if (byte == '~' || byte == '/') {
      step += byte == '~' ? "~0" : "~1";
    } else {
      step += byte;
    }
  }
  return step;
}

std::optional<std::size_t> PointerIndex(std::string_view token) {
  if (token.size() > 1 && token[0] == '0') return std::nullopt;
  return NumberFrom<std::size_t>(token);
}

}  // namespace internal

namespace {

using internal::PointerIndex;
using internal::SplitPointer;

const Json* PartOf(const Json& parent, std::string_view token) {
  if (!parent.IsArray()) return parent.Find(token);
  const auto index = PointerIndex(token);
  return index && *index < parent.size() ? &parent[*index] : nullptr;
}

std::string AsPointer(std::string_view key_or_pointer) {
  return key_or_pointer.starts_with('/') ? std::string(key_or_pointer)
                                         : internal::PointerStep(key_or_pointer);
}

}  // namespace

const Json& Json::At(std::string_view pointer) const {
  const Json* value = this;
  for (const std::string& token : SplitPointer(pointer)) {
    const Json* part = PartOf(*value, token);
    if (part == nullptr) internal::ThrowNoJsonPart(*value, token);
    value = part;
  }
  return *value;
}

const Json* Json::FindAt(std::string_view pointer) const {
  const Json* value = this;
  for (const std::string& token : SplitPointer(pointer)) {
    value = PartOf(*value, token);
    if (value == nullptr) break;
  }
  return value;
}

Json* Json::FindAt(std::string_view pointer) {
  return const_cast<Json*>(std::as_const(*this).FindAt(pointer));
}

Json& Json::SetAt(std::string_view pointer, Json value) {
  Json* slot = this;
  for (const std::string& token : SplitPointer(pointer)) {
    if (slot->tag_ != Tag::kArray) {
      slot = &(*slot)[token];
      continue;
    }
    const auto index = token == "-" ? slot->size() : PointerIndex(token);
    if (!index) internal::ThrowNoJsonPart(*slot, token);
    slot = *index == slot->size() ? &slot->Append(nullptr) : &(*slot)[*index];
  }
  return *slot = std::move(value);
}

bool Json::EraseAt(std::string_view pointer) {
  if (pointer.empty() || FindAt(pointer) == nullptr) return false;
  Json& parent = *FindAt(pointer.substr(0, pointer.rfind('/')));
  const std::string token = SplitPointer(pointer).back();
  if (parent.IsObject()) return parent.Erase(token);
  parent.Erase(*PointerIndex(token));
  return true;
}

std::string Json::Place() const {
  if (parent_ == nullptr) return "";
  const Json& owner = *parent_->owner;
  if (owner.IsArray()) return owner.Place() + "/" + std::to_string(this - owner.begin());
  std::string place = owner.Place();
  for (const auto& member : internal::JsonAccess::MembersOf(owner).members) {
    if (&member->value == this) place += internal::PointerStep(member->key);
  }
  return place;
}

Json Json::With(std::string_view key_or_pointer, Json value) const {
  Json copy = *this;
  copy.SetAt(AsPointer(key_or_pointer), std::move(value));
  return copy;
}

Json Json::Without(std::string_view key_or_pointer) const {
  Json copy = *this;
  copy.EraseAt(AsPointer(key_or_pointer));
  return copy;
}

}  // namespace gtest_mr
