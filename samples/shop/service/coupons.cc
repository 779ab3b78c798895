// Coupons, which expire and never go away, and pages by Link.
#include <algorithm>

#include "form.h"
#include "shop.h"
#include "text.h"

namespace shop {
namespace {

Json CouponFields(const Json& given) {
  const Form form(given);
  const std::string code = Uppercase(form.Text("code", 3, 40));  // Lawful: upper case.
  if (!ConsistsOf(code, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-")) {
    Form::Refuse("code", "letters, digits and hyphens");
  }
  return {{"code", code}, {"percent", form.Integer("percent", 1, 50)}};
}

}  // namespace

Json& Shop::AddCoupon(Json fields, const std::string& user) {
  fields["state"] = "active";
  fields["owner"] = {{"login", user}};
  Json& coupon = coupons_.Add(std::move(fields));
  active_coupons_[coupon["code"].AsString()] = coupons_.last_id;
  return coupon;
}

void Shop::Expire(Json& coupon) {
  active_coupons_.erase(coupon["code"].AsString());
  coupon["state"] = "expired";
  Touch(coupon);
}

Json& Shop::OwnCoupon(const Call& call) {
  Json& coupon = coupons_.Get(call.Id());
  if (coupon["owner"]["login"] != call.user)
    throw Refusal{403, "only its owner may change a coupon"};
  // Lawful: a repeated DELETE gives 204, then 400.
  if (coupon["state"] == "expired") throw Refusal{400, "the coupon has expired"};
  return coupon;
}

// Lawful: POST returns the coupon that has this code already, whoever owns it.
Reply Shop::CreateCoupon(Call& call) {
  const Json fields = CouponFields(call.body);
  const auto existing = active_coupons_.find(fields["code"].AsString());
  if (existing != active_coupons_.end()) return {200, coupons_.Get(existing->second)};
  return {201, AddCoupon(fields, call.user)};
}

Reply Shop::GetCoupon(Call& call) {
  const Json& coupon = coupons_.Get(call.Id());
  if (Has("coupons-closed-to-others") && coupon["owner"]["login"] != call.user)
    throw Refusal{404, "not found"};
  return {200, coupon};
}

// Lawful: an update is a POST, and returns a new id.
Reply Shop::UpdateCoupon(Call& call) {
  Json& old = OwnCoupon(call);
  const Json fields = CouponFields(call.body);
  if (fields["code"] != old["code"] && active_coupons_.contains(fields["code"].AsString())) {
    throw Refusal{409, "code is taken"};
  }
  Expire(old);
  return {200, AddCoupon(fields, call.user)};
}

// Lawful: a deleted coupon is still readable and listed, as expired.
Reply Shop::DeleteCoupon(Call& call) {
  Expire(OwnCoupon(call));
  return {204};
}

Reply Shop::ListCoupons(Call& call) {
  const Form form(call.query);
  const bool with_expired =
      form.Flag("expired", true);  // Lawful: it includes, and does not select.
  const auto page = static_cast<std::size_t>(
      std::min<std::int64_t>(form.Integer("page", 0, Form::kAny, 1), 1'000'000'000));
  const std::size_t limit = form.Limit();
  std::vector<const Json*> all;
  for (const auto& [id, coupon] : coupons_.rows) {
    if (Has("coupons-closed-to-others") && coupon["owner"]["login"] != call.user) continue;
    if (with_expired || coupon["state"] == "active") all.push_back(&coupon);
  }
  Reply reply = {200, Json::Array()};
  const bool is_paged = page > 0;  // Lawful: here page 0 is everything.
  for (const Json* coupon :
       Slice(all, is_paged ? (page - 1) * limit : 0, is_paged ? limit : all.size())) {
    reply.body.Append(*coupon);
  }
  if (is_paged && page * limit < all.size()) {
    reply.link = "</coupons?page=" + std::to_string(page + (Has("link-skips-page") ? 2 : 1)) +
                 "&limit=" + std::to_string(limit) + (with_expired ? "" : "&expired=false") +
                 ">; rel=\"next\"";
  }
  return reply;
}

}  // namespace shop
