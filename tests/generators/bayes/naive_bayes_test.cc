#include "gtest_mr/bayes/naive_bayes.h"

#include <cmath>
#include <functional>
#include <string>
#include <tuple>
#include <vector>

#include "bayes/trained_rows.h"
#include "generators/bayes/rows_file.h"
#include "gtest_mr/choices/random.h"

namespace gtest_mr::bayes_tests {
namespace {

using internal::TrainedRows;
using testing::HasSubstr;
using Cells = std::vector<std::string>;

NaiveBayes Weather(double alpha = 1) {
  NaiveBayes bayes(alpha);
  bayes.Train({"sun", 1}, "play");
  bayes.Train({"sun", 2}, "play");
  bayes.Train({"rain", 2}, "play");
  bayes.Train({"rain", 3}, "home");
  return bayes;
}

TEST(NaiveBayes, FollowsTheTextbookFormulas) {
  const NaiveBayes bayes = Weather();
  EXPECT_EQ(bayes.Labels(), (Cells{"home", "play"}));
  EXPECT_EQ(bayes.Prior("play"), 0.75);
  EXPECT_EQ(bayes.Conditional(0, "sun", "play"), 3.0 / 5);
  EXPECT_EQ(bayes.Conditional(1, 2, "home"), 1.0 / 4);
  EXPECT_EQ(bayes.Conditional(1, "unseen", "play"), 1.0 / 6);
  // 1/4 * 2/3 * 2/4 against 3/4 * 2/5 * 1/6
  EXPECT_DOUBLE_EQ(bayes.Posterior({"rain", 3}, "home"), 5.0 / 8);
  EXPECT_DOUBLE_EQ(bayes.Posteriors({"rain", 3})[1].second, 3.0 / 8);
  EXPECT_EQ(bayes.Classify({"rain", 3}), "home");
  EXPECT_EQ(Weather(0).Posterior({"sun", 2}, "home"), 0);
}

TEST(NaiveBayes, SpreadsSmoothingOverTheCategoriesThatItIsToldOf) {
  NaiveBayes bayes = Weather();
  const NaiveBayes copy = bayes;
  bayes.SetMinCategories(7);
  bayes.SetMinCategories(1, 2);
  EXPECT_EQ(bayes.Conditional(0, "sun", "play"), 3.0 / 10);
  EXPECT_EQ(bayes.Conditional(1, 2, "play"), 3.0 / 6);
  EXPECT_EQ(copy.Conditional(0, "sun", "play"), 3.0 / 5);
}

TEST(NaiveBayes, TakesARowInAnyForm) {
  enum class Size : char { kBig = 4 };
  NaiveBayes bayes(0);
  bayes.Train({4, 0.1, true}, 1);
  bayes.Train({5, 0.2, false}, 2);
  EXPECT_EQ(bayes.Classify({4.0, 0.1F, "true"}), "1");
  EXPECT_EQ(bayes.Classify(std::tuple(Size::kBig, 0.1L, true)), "1");
  EXPECT_EQ(bayes.Classify(Cells{"5", "0.2", "false"}), "2");
  bayes = NaiveBayes(0);
  bayes.Train(std::vector{false, true}, "bits");
  bayes.Train(std::pair('a', 1e6), "pair");
  EXPECT_EQ(bayes.Classify({false, true}), "bits");
  EXPECT_EQ(bayes.Classify({"a", 1'000'000}), "pair");
}

TEST(NaiveBayes, ATieGoesToTheFirstLabelWhateverTheOrderOfTraining) {
  NaiveBayes bayes;
  bayes.Train({1}, "b");
  bayes.Train({1}, "a");
  EXPECT_EQ(bayes.Classify({1}), "a");
}

TEST(NaiveBayes, ThousandsOfAttributesDoNotUnderflow) {
  NaiveBayes bayes;
  std::vector<int> row(10'001, 0);
  bayes.Train(row, "zeros");
  bayes.Train(std::vector<int>(row.size(), 1), "ones");
  EXPECT_EQ(bayes.Posterior(row, "zeros"), 1);
  // The lead of the first half is beyond any double, and the second half takes it back.
  for (std::size_t at = 0; at < 5'000; ++at) row[at] = 1;
  EXPECT_NEAR(bayes.Posterior(row, "zeros"), 2.0 / 3, 1e-12);
}

TEST(NaiveBayes, AFilesNumbersMatchHoweverTheyAreSpelt) {
  const NaiveBayes bayes = NaiveBayes::FromCsv(RowsFile("007,uncover\n8.50,cover\n").path, 0);
  EXPECT_EQ(bayes.Classify({7}), "uncover");
  EXPECT_EQ(bayes.Classify({"007"}), "uncover");
  EXPECT_EQ(bayes.Classify({8.5}), "cover");
}

TEST(NaiveBayes, RefusesBadUse) {
  const std::pair<void (*)(), const char*> uses[] = {
      {[] { Weather(-1); }, "alpha is -1"},
      {[] { Weather(NAN); }, "alpha is nan"},
      {[] { NaiveBayes().Classify({1}); }, "call Train()"},
      {[] { NaiveBayes().Train({}, "a"); }, "this row is empty"},
      {[] { Weather().Train({1}, "a"); }, "has 1 value, but it was trained on 2 attributes"},
      {[] {
         Weather().Classify({1, 2, 3});
       },
       "has 3 values"},
      {[] { Weather().Prior("Play"); }, R"("Play"; give one of "home", "play")"},
      {[] { Weather().Prior(static_cast<const char*>(nullptr)); }, "null pointer"},
      {[] { Weather().Conditional(2, 1, "play"); }, "no attribute 2; give one from 0 to 1"},
      {[] { Weather().SetMinCategories(2, 9); }, "no attribute 2"},
      {[] {
         Weather(0).Classify({"sun", 3});
       },
       "impossible under every label"},
      {[] {
         NaiveBayes bayes;
         bayes.SetMinCategories(1, 9);
         bayes.Train({1}, "a");
       },
       "named attribute 1"},
  };
  for (const auto& [use, message] : uses) EXPECT_THAT(ErrorOf(use), HasSubstr(message));
}

// Trains on rows of x in 0..1000 and two columns of noise. Counts the x that it then gets wrong.
int Mistakes(std::uint64_t seed, int rows, const std::function<bool(int)>& rule) {
  internal::Random random(seed);
  const auto cells = [&](int x) {
    return Cells{std::to_string(x), std::to_string(random.Fraction()),
                 std::to_string(random.Below(100'000))};
  };
  std::string text;
  for (int row = 0; row < rows; ++row) {
    const int x = static_cast<int>(random.UpTo(1000));
    for (const std::string& cell : cells(x)) text += cell + ",";
    text += rule(x) ? "cover\n" : "uncover\n";
  }
  const TrainedRows trained(RowsFile(text).path);
  int mistakes = 0;
  for (int x = 0; x <= 1000; ++x) mistakes += trained.Covers(cells(x)) == rule(x) ? 0 : 1;
  return mistakes;
}

TEST(TrainedRows, LearnsThresholdsAndIntervalsOfWideColumns) {
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    SCOPED_TRACE(seed);
    EXPECT_LE(Mistakes(seed, 200, [](int x) { return x > 700; }), 15);
    EXPECT_LE(Mistakes(seed, 200, [](int x) { return x >= 450 && x < 500; }), 20);
    EXPECT_LE(Mistakes(seed, 400, [](int x) { return x / 100 % 3 == 0; }), 40);
  }
  EXPECT_EQ(Mistakes(0, 10'000, [](int x) { return x == 333; }), 0);
}

TEST(TrainedRows, GivesTheClassifiersVerdictOnSmallRanges) {
  internal::Random random(1);
  std::string text;
  for (int row = 0; row < 30; ++row) {
    text += std::to_string(random.Below(20)) + (random.OneIn(2) ? ",red" : ",blue");
    text += random.OneIn(2) ? ",cover\n" : ",uncover\n";
  }
  const RowsFile file(text);
  const TrainedRows trained(file.path);
  const NaiveBayes bayes = NaiveBayes::FromCsv(file.path);
  for (int number = 0; number < 25; ++number) {
    for (const char* colour : {"red", "blue", "unseen"}) {
      const Cells cells = {std::to_string(number), colour};
      EXPECT_EQ(trained.Covers(cells), bayes.Classify(cells) == "cover") << number << colour;
    }
  }
}

TEST(TrainedRows, MatchesCandidatesToTheFilesSpelling) {
  const auto learns = [](const std::string& yes, const std::string& no, const char* candidate) {
    const std::string row = no + ",uncover\n";
    return TrainedRows(RowsFile(yes + ",cover\n" + row + row + row + yes + ",cover\n").path)
        .Covers({candidate});
  };
  EXPECT_TRUE(learns("1000000", "5", "1e+06"));
  EXPECT_TRUE(learns("1", "0", "true"));
  EXPECT_TRUE(learns("TRUE", "FALSE", "true"));
  EXPECT_TRUE(learns("9007199254740993", "9007199254740992", "9007199254740993"));
  EXPECT_FALSE(learns("9007199254740993", "9007199254740992", "9007199254740992"));
  EXPECT_FALSE(learns("red", "blue", "Red"));
}

TEST(TrainedRows, BinsInfinitiesButNoNan) {
  const TrainedRows trained(RowsFile("-inf,uncover\n-9.5,uncover\n-7,uncover\n-3,uncover\n"
                                     "-1,uncover\n2.5,cover\n4,cover\n9,cover\ninf,cover\n")
                                .path);
  EXPECT_TRUE(trained.Covers({"1e+300"}));
  EXPECT_FALSE(trained.Covers({"-1e+300"}));
  EXPECT_FALSE(trained.Covers({"nan"}));
}

TEST(TrainedRows, DescribesItsFileAndRefusesWhatCannotWork) {
  const TrainedRows trained(RowsFile("4.0,x,cover\n5,y,uncover\n6,z,cover\n").path);
  EXPECT_EQ(trained.columns(), 2);
  EXPECT_THAT(trained.Describe(), testing::EndsWith("rows.csv (2 cover, 1 uncover)"));
  EXPECT_EQ(trained.covering_rows(), (std::vector{Cells{"4", "x"}, Cells{"6", "z"}}));
  EXPECT_THAT(ErrorOf([&] { trained.Covers({"4"}); }), HasSubstr("the input has 1 parameter;"));
  EXPECT_THAT(ErrorOf([] { return TrainedRows(RowsFile("4,uncover").path); }),
              HasSubstr("rows.csv: no row is labelled `cover`"));
  EXPECT_TRUE(TrainedRows(RowsFile("4,cover").path).Covers({"5"}));
}

}  // namespace
}  // namespace gtest_mr::bayes_tests
