#include "common/base/text.h"
#include "common/classroom/course.h"
#include "common/classroom/export_file.h"
#include "common/classroom/roster.h"
#include "tests/support/programs.h"

namespace warpbook::sheets {

std::string roster_from(const std::string& text) {
  const TemporaryFolder folder;
  write_file(folder / "roster.csv", text);
  std::string people;
  const std::string error = error_from([&] {
    for (const Person& person : read_roster(folder / "roster.csv"))
      people += person.name + "=" + join(person.ids, "+") + "|";
  });
  return people + error;
}

TEST(Rosters, AreReadAsSpreadsheetsSaveThem) {
  for (const char* text :
       {"name,id\n\"Li, Zoë\",007\nAl,8", "\xEF\xBB\xBFID;Name\r\n007;Li, Zoë\r\n;\r\n8;Al\r\n",
        "Class list\r\rName \tStudent ID\t\rLi,\xC2\xA0Zoë\t007\t\rAl\t8\t\r",
        "sep=;\nname;id\n \"Li, Zoë\"; 007\nAl;8\n"})
    EXPECT_EQ(roster_from(text), "Li, Zoë=007|Al=8|") << text;
}

TEST(Rosters, AnUnclearOneIsRefusedWithItsCause) {
  EXPECT_THAT(roster_from("name\nZo\xEB\n"), HasSubstr("CSV UTF-8"));
  EXPECT_THAT(roster_from("name,id\nLi, Zoë,7\n"), HasSubstr("roster.csv:2: this row is wider"));
  EXPECT_THAT(roster_from("name\n\"Li\nAl\n"), HasSubstr("roster.csv:2: a quote"));
  EXPECT_THAT(roster_from("name\nAl\nAl\n"), HasSubstr("roster.csv:3: Al is listed twice"));
  EXPECT_THAT(roster_from("Al,7\nJo,8\n"), HasSubstr("no column that says who"));
}

TEST(Rosters, APersonIsFoundByAnySpellingButNeverGuessed) {
  const std::vector<Person> people{{"Zoë Müller", {"7"}},
                                   {"Al Li", {"008", "al@example.edu"}},
                                   {"Al Li", {"9"}},
                                   {"明 王"},
                                   {"明 李"}};
  EXPECT_EQ(find_person(people, {"mu\u0308llerzoe\u0308", {"9"}}), 0);
  EXPECT_EQ(find_person(people, {"Li, Al", {"8"}}), 1);
  EXPECT_EQ(find_person(people, {"AL"}), 1);
  EXPECT_EQ(find_person(people, {"李明"}), 4);
  EXPECT_EQ(find_person(people, {"Zoë Müller", {"al@example.edu"}}), 1);
  EXPECT_EQ(find_person({{"Ann Lee", {"Canvas 505"}}}, {"leeann", {"599", "Canvas 599"}}),
            std::nullopt);
  EXPECT_EQ(find_person(people, {"Al Li"}), std::nullopt);
  EXPECT_EQ(find_person(people, {"Jo", {"0"}}), std::nullopt);
}

TEST(Exports, AWorksheetInAnotherLanguageIsFilledIn) {
  const TemporaryFolder folder;
  write_file(folder / "export.csv",
             "ID,Vollständiger Name,E-Mail-Adresse,Status,Bewertung,Bestwertung,Zuletzt geändert "
             "(Bewertung)\n"
             "Teilnehmer/in41,Zoë Li,zoe@example.edu,Abgegeben,,\"10,00\",-\n");
  const Mark mark{.record = {"Zoë Li", {"Zoë Li", {"Participant 41"}}, {{"1.1", {}}}},
                  .adjustment = {},
                  .points = 3,
                  .possible = 4};
  Notices notices;
  const ExportFile worksheet(folder / "export.csv", "", false);
  EXPECT_EQ(worksheet.people().at(0).name, "Zoë Li");
  EXPECT_THAT(worksheet.filled({mark}, notices).at("moodle.csv"),
              HasSubstr(",Abgegeben,\"7,5\",\"10,00\",-"));
}

TEST(Deadlines, ADayThatHasBegunCountsEvenWhenTheClocksChange) {
  use_time_zone("America/Chicago");
  Assignment assignment{.name = "hw", .exercises = {}, .due = parse_time("2027-03-13")};
  const auto days_late = [&](const char* when) {
    return assignment.days_late(parse_time(when).value());
  };
  EXPECT_EQ(days_late("2027-03-13 23:59:59"), 0);
  EXPECT_EQ(days_late("2027-03-14T06:00:00.5Z"), 1);
  EXPECT_EQ(days_late("2027-03-15 00:30 -05:00"), 2);
  assignment.late = {.percent_per_day = 10, .most_days = 2, .grace_minutes = 5};
  EXPECT_EQ(days_late("2027-03-14 00:04"), 0);
  EXPECT_DOUBLE_EQ(assignment.late.share_after(2), 0.8);
  EXPECT_EQ(assignment.late.share_after(3), 0);
  for (const char* unclear : {"01/02/2027", "1.2.27", "2027-02-30", "soon"})
    EXPECT_EQ(parse_time(unclear), std::nullopt) << unclear;
}

}  // namespace warpbook::sheets
