#include "bayes/training_file.h"

#include <string>
#include <string_view>
#include <utility>

#include "generators/bayes/rows_file.h"

namespace gtest_mr::bayes_tests {
namespace {

using testing::HasSubstr;
using Examples = std::initializer_list<std::pair<std::string_view, std::string_view>>;

// "4|2.5|cover 3|1|uncover "
std::string Read(std::string_view content) {
  std::string text;
  for (const internal::TrainingRow& row : internal::ReadTrainingFile(RowsFile(content).path).rows) {
    for (const std::string& cell : row.cells) text += cell + "|";
    text.append(row.Label()) += " ";
  }
  return text;
}

TEST(TrainingFile, ReadsWhatSpreadsheetsSaveLikeACleanFile) {
  for (const std::string_view content : {
           "4,2.5,cover\n3,1,uncover\n",
           "4,2.5,cover\r3,1,uncover",
           "\uFEFF4;2,5;cover\r\n3;1;uncover\r\n",
           "4,0;2,50;cover\n3,0;1,00;uncover\n",
           "4;2.5;cover\n3;1;uncover\n",
           "4\t2,5\tcover\n3\t1\tuncover\n",
           "4|2.5|cover\n3|1|uncover\n",
           "sep=;\n4;2,5;cover\n3;1;uncover\n",
           "\"sep=:\"\n4:2.5:cover\n3:1:uncover\n",
           "\"4\",\"2,5\",\"cover\"\n \"3\" , \"1\" , \"uncover\" \n",
           " 4.0 ,\t+25E-1 ,\tCOVER\xC2\xA0\n03, 1. , Uncover \n",
           "a,b,path\n4,2.5,cover\n3,1,uncover\n",
           "a,b,cover\n4,2.5,cover\n3,1,uncover\n",
           "0,1,label\n4,2.5,cover\n3,1,uncover\n",
           "Triangles, 2024\n\n\"side\na\";b;c\n4;2,5;cover\n3;1;uncover\n",
           "Rows to cover,,\n4,2.5,cover\n3,1,uncover\n",
           "Exported,2024,\na,b,c\n4,2.5,cover\n# more\na,b,c\n3,1,uncover\n",
           "\n,,,,\n4,2.5,cover,,\n \n\"\",,\n3,1,uncover,\n,,\n\x1A",
           ",a,,b,c\n,4,,2.5,cover\n,3,,1,uncover\n",
       }) {
    EXPECT_EQ(Read(content), "4|2.5|cover 3|1|uncover ") << content;
  }
  std::string utf16 = "\xFF\xFE";
  for (const char byte : std::string_view("4\t\xE9\tcover\r\n")) utf16 += {byte, '\0'};
  EXPECT_EQ(Read(utf16), "4|\xC3\xA9|cover ");
}

TEST(TrainingFile, KeepsTextAndGivesOtherValuesOneSpelling) {
  for (const auto& [content, rows] : Examples{
           {"\" a,\"\"b\"\"\nc\",cover\n,uncover\n", " a,\"b\"\nc|cover |uncover "},
           {"1.10,cover\nv2,cover\n5\",cover\n", "1.10|cover v2|cover 5\"|cover "},
           {"colour,Label\nRed,cover\n", "Red|cover "},
           {"Colours\nred,big,cover\n", "red|big|cover "},
           {"Al,cover\nBo,cover\nNan,cover\n\"NaN\",cover\n",
            "Al|cover Bo|cover Nan|cover NaN|cover "},
           {"# 1,cover\n", "# 1|cover "},
           {"TRUE,cover\nFalse,cover\n", "true|cover false|cover "},
           {"-0.0,1E3,\u22122,cover\n", "0|1000|-2|cover "},
           {"18446744073709551615.0,cover\n", "18446744073709551615|cover "},
           {"1,234;cover\n", "1.234|cover "},
           {"1.234,cover\n", "1.234|cover "},
           {"1.234;0,5;1 234 567,5;cover\n", "1234|0.5|1234567.5|cover "},
           {"\"1,234\",0.5,1'000,cover\n", "1234|0.5|1000|cover "},
       }) {
    EXPECT_EQ(Read(content), rows) << content;
  }
}

TEST(TrainingFile, NamesTheLineAndCauseOfAFault) {
  for (const auto& [content, message] : Examples{
           {"", ":1: the training file has no rows; write"},
           {"\na,b,label\n", ":2: the training file has no labelled rows"},
           {"1,2,yes\n", ":1: the training file has no labelled rows: this one ends in \"yes\""},
           {"1,cover,note\n", ":1: the label is in column 2 of 3; move it"},
           {"1,cover\n2,\"a\nb\"\n", ":2: the label \"a\\nb\" is unknown"},
           {"cover\n", ":1: the rows have only labels"},
           {"1,2,cover\r\n\r\n1,cover\r\n", ":3: this row has 2 cells"},
           {"1,2,3,cover\n1,2,cover\n1,2,cover\n", ":1: this row has 4 cells"},
           {"1,2,cover\n1,2,\n", ":2: this row has 2 cells and ends in \"2\""},
           {"1,2,cover\n1;2;cover\n", ":2: this row has 1 cell"},
           {"\"a\nb\",cover\nc,covr\n", ":3: the label \"covr\" is unknown; write"},
           {"sep=,\n1,cover\n\"2,cover\n", ":3: a quote is never closed"},
           {"\"a,cover\nb,cover\nc\",cover\n", ":1: a quote is never closed"},
           {"\"a\"b,cover\n", ":1: \"b\" follows a closing quote"},
           {"1,2,cover\n1,,cover\n", ":2: column 2 holds numbers, but here it is empty"},
           {"x,cover\n1,cover\n2,cover\n", ":1: column 1 holds numbers, but here it has \"x\""},
           {"1,2,cover\n3,NaN,cover\n", ":2: column 2 has \"NaN\", which stands for a missing"},
           {"a,label\n-nan,cover\n0.5,cover\n", ":2: column 1 has \"-nan\""},
           {"1;cover\n\"NAN\";cover\n", ":2: column 1 has \"NAN\""},
           {"red,cover\nNaN,cover\n", ":2: column 1 has \"NaN\""},
           {"\"1,234\",cover\n", ":1: \"1,234\" could be 1234 or 1.234"},
           {"1.234;cover\n", ":1: \"1.234\" could be 1.234 or 1234"},
           {std::string_view("PK\3\4\0", 5), ":1:5: this is a workbook"},
           {"1,a,cover\n2,\xE9,uncover\n", ":2:3: the byte 0xE9 is not UTF-8"},
       }) {
    const std::string_view file = content;
    EXPECT_THAT(ErrorOf([&] { Read(file); }), HasSubstr("rows.csv" + std::string(message)));
  }
  std::string numbers;
  for (int row = 0; row < 9; ++row) numbers += "1,cover\n";
  EXPECT_THAT(ErrorOf([&] { Read(numbers + "#N/A,cover\n"); }), HasSubstr(":10: column 1 holds"));
  EXPECT_THAT(Read(numbers + "\"#N/A\",cover\n"), testing::EndsWith("#N/A|cover "));
  EXPECT_THAT(ErrorOf([] { internal::ReadTrainingFile("absent.csv"); }),
              HasSubstr("absent.csv: cannot read the training file"));
}

TEST(TrainingFile, ADamagedFirstRowIsNotTakenForATitle) {
  for (const char* content : {
           "4,4,covr\n3,1,cover\n",
           "4,4\n3,1,cover\n",
           "4\n3,1,cover\n",
           "4,4,cover,note\n3,1,cover\n",
           "4;4;cover\n3,1,cover\n3,1,cover\n",
           "4 4 cover\n3,1,cover\n",
           "x,4,covered\n3,1,cover\n",
           "4,4,yes\nx,y,z,w\n3,1,cover\n",
           "pink,huge,yes\nred,big,cover\n",
           "pink\nred,cover\n",
           "true,yes\nfalse,cover\n",
       }) {
    EXPECT_THAT(ErrorOf([&] { Read(content); }), testing::ContainsRegex("rows.csv:[12]: "))
        << content;
  }
}

}  // namespace
}  // namespace gtest_mr::bayes_tests
