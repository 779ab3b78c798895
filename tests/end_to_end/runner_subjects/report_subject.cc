// Relations for the tests of the reports, of progress and of sharding. Some fail on purpose.
#include <gtest_mr/gtest_mr.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <string>
#include <string_view>
#include <thread>
#include <tuple>
#include <vector>

namespace {

std::string Variable(const char* name) {
  const char* const value = std::getenv(name);
  return value == nullptr ? "" : value;
}

int Number(const char* name) { return std::atoi(Variable(name).c_str()); }

using Prices = std::vector<int>;

// The fault: the discount goes to the first item, not the cheapest.
class Checkout : public mr::Relation<Prices, int> {
  int Execute(const Prices& prices) override {
    int total = prices.size() >= 3 ? -prices[0] : 0;
    for (const int price : prices) total += price;
    return total;
  }
};

TEST_P(Checkout, IgnoresOrder) {
  Prices reversed = GetParam();
  std::ranges::reverse(reversed);
  mr::Note("items", reversed.size());
  EXPECT_EQ(FollowUp(reversed), Source());
}

TEST_P(Checkout, NeverCostsLessWithAnotherItem) {
  mr::Tag(GetParam().size() >= 3 ? "discounted" : "full price");
  if (GetParam().empty()) mr::Tag("empty");
  Prices more = GetParam();
  more.push_back(1000);
  EXPECT_GE(FollowUp(more), Source());
}

TEST_P(Checkout, TakesVouchers) { GTEST_SKIP() << "no voucher service here"; }

INSTANTIATE_TEST_SUITE_P(Shown, Checkout, mr::Cases(mr::VectorOf(mr::InRange(1, 999))));

using Sides = std::tuple<int, int, int>;
class Triangle : public mr::Property<Sides> {};

TEST_P(Triangle, IsoscelesHasAnEvenPairOfSides) {
  const auto [a, b, c] = GetParam();
  MR_ASSUME(a == b || b == c || a == c);
  mr::Tag(a == b ? "a = b" : (b == c ? "b = c" : "a = c"));
  EXPECT_TRUE((a + b) % 2 == 0 || (b + c) % 2 == 0 || (a + c) % 2 == 0);
}

const auto side = mr::InRange(1, 100'000);
INSTANTIATE_TEST_SUITE_P(Shown, Triangle, mr::Cases(mr::TupleOf(side, side, side)).Count(300));

TEST(ShownPlain, Passes) { RecordProperty("owner", "payments"); }
TEST(ShownPlain, DISABLED_Waits) { FAIL(); }

// Prints as its bytes, with none of the quoting that a string gets.
struct Raw {
  std::string_view bytes;
  friend void PrintTo(const Raw& raw, std::ostream* stream) { *stream << raw.bytes; }
};

std::string_view Given() {
  static const std::string bytes = [] {
    std::error_code missing;
    const std::uintmax_t size = std::filesystem::file_size(Variable("BYTES_FILE"), missing);
    std::string read(missing ? 0 : size, ' ');
    std::ifstream(Variable("BYTES_FILE")).read(read.data(), std::ssize(read));
    return read;
  }();
  return bytes;
}

// Past every limit, but cheaper than 50 MB where GoogleTest makes many copies.
std::string StartOfGiven() { return std::string(Given().substr(0, 500'000)); }

class Hostile : public mr::Relation<Raw, Raw> {
 public:
  static auto Inputs() { return mr::Cases(mr::Just(Raw{Given()})).Count(1).MaxRuns(1); }
  Raw Execute(const Raw& /*raw*/) override { return {Given().substr(1, 500'000)}; }
};

TEST_F(Hostile, Fails) {
  mr::Note(StartOfGiven(), Source());
  FollowUp(Source());
  ADD_FAILURE() << StartOfGiven();
}

TEST_F(Hostile, Passes) {
  Source();
  mr::Tag(StartOfGiven());
  RecordProperty("value", StartOfGiven());
}

TEST_F(Hostile, Skips) { GTEST_SKIP() << StartOfGiven(); }
TEST(HostilePlain, Fails) { ADD_FAILURE() << StartOfGiven(); }
TEST(Dying, Exits) { std::_Exit(3); }

class Many : public mr::Property<int> {};
TEST_P(Many, IsNoMultipleOfAHundred) { EXPECT_NE(GetParam() % 100, 0); }
INSTANTIATE_TEST_SUITE_P(Numbers, Many, mr::Fixed(testing::Range(1, 2 + Number("MANY"))));

class Paced : public mr::Property<int> {
 public:
  static auto Inputs() { return mr::Cases(mr::InRange(0, 1'000'000)); }
  static void Wait() { std::this_thread::sleep_for(std::chrono::milliseconds(Number("WAIT_MS"))); }
};

TEST_F(Paced, Passes) { Wait(); }

TEST_F(Paced, Fails) {
  Wait();
  EXPECT_LT(GetParam(), 1000);
}

TEST_F(Paced, IsSlowOnlyAfterFailing) {
  static bool failed = false;
  if (failed) Wait();
  failed = failed || GetParam() >= 1000;
  EXPECT_LT(GetParam(), 1000);
}

// Appends each case to a file named after the test, so a test that ran twice shows.
class Logged : public mr::Property<int> {
 protected:
  void Check() const {
    std::string name = testing::UnitTest::GetInstance()->current_test_info()->name();
    std::ranges::replace(name, '/', '-');
    std::ofstream(Variable("CASE_LOGS") + "/" + name, std::ios::app) << GetParam() << "\n";
    EXPECT_TRUE(Number("FAULT") == 0 || GetParam() < Number("FAULT"));
  }
};

TEST_P(Logged, Plain) { Check(); }

TEST_P(Logged, Filtered) {
  MR_ASSUME(GetParam() > 500);
  Check();
}

const auto logged = mr::Cases(mr::InRange(0, 1000)).Count(30);
INSTANTIATE_TEST_SUITE_P(Four, Logged, testing::Values(logged, logged, logged, logged));

}  // namespace
