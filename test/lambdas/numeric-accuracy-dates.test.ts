import { figureTable, one } from "../support/figure-table.js";

figureTable({
  "a delivery": {
    toolCalls: one({ order: "A17", ordered_at: "2026-03-02T09:15:00Z", delivery_date: "2026-03-14", return_days: 30 }),
    right: [
      "It arrives on Saturday, 14 March.",
      "It arrives on March 14th, 2026.",
      "Llega el 14 de marzo de 2026.",
      "Chega em 14/03/2026.",
      "It was ordered in March 2026, at 9:15 AM.",
      "It was ordered at 4:15 AM EST.",
      "It was ordered at 10:15 CET, or 1:15 AM Pacific.",
      "It was ordered at 6:15 local time.",
      "You can return it within 30 days, until April 13.",
      "Delivery takes 12 days, from March 2 to 14.",
    ],
    wrong: [
      ["It arrives on «March 17, 2026».", "wrong-figure"],
      ["It arrives on «March 14, 2025».", "wrong-figure"],
      ["It arrives on Friday, «14 March».", "wrong-figure"],
      ["Llega el «14 de abril».", "wrong-figure"],
      ["It arrives in «May 2026».", "wrong-figure"],
      ["It was ordered at «9:15 PM».", "wrong-figure"],
      ["It was ordered at «7:15 AM» EST.", "wrong-figure"],
      ["The delivery date is «March 2».", "wrong-field"],
    ],
  },
  "opening hours": {
    toolCalls: one({
      name: "Corner Cafe",
      hours: {
        Monday: "7:0-16:0",
        Tuesday: "7:0-16:0",
        Wednesday: "7:0-16:0",
        Thursday: "7:0-16:0",
        Friday: "7:0-22:30",
        Saturday: "9:0-22:30",
        Sunday: "9:0-12:0",
      },
      stars: 4.5,
      reviews: [{ stars: 5, date: "2021-12-05 19:23:11", text: "We waited 20 minutes for a $12 salad." }],
    }),
    right: [
      "On Monday we are open from 7am to 4pm.",
      "Open Monday through Sunday, its hours range from 7 AM to 10:30 PM depending on the day.",
      "It is open Monday to Sunday, opening at 7 AM on weekdays and 9 AM on Saturdays.",
      "It opens from 7 AM to 4 PM on weekdays, and until 10:30 PM on Fridays and Saturdays.",
      "One reviewer gave it 5 stars.",
      "It is open every day from 7 AM (9 AM on weekends).",
      "It closes at 4 PM every day, except on Fridays and Saturdays when it closes at 10:30 PM, and on Sunday at 12 PM.",
      "Sunday starts at 9 AM, and it closes at 4 PM on quiet days.",
      "It is open every day, opening at 9 AM on weekends and closing between 12 PM and 10:30 PM.",
      "In 125 words: it has 4.5 out of 10 stars.",
      "It is open 7 AM - 4 PM Monday to Tuesday, and 9 a.m. to 10:30 p.m. on Saturdays.",
      "Monday and Tuesday: 7:00-16:00; Sunday: 9 am to 12 pm.",
      "It opens from 7am to 4pm Monday to Friday, with extended hours on Friday until 10:30pm.",
      "It is open seven days a week, 7 days a week, and has a 4.5-star rating; one guest waited 20 minutes in December 2021.",
    ],
    wrong: [
      ["On Monday we are open from 7am to «6pm».", "wrong-figure"],
      ["It is open from 7am to «4pm» Monday through Friday.", "wrong-field"],
      ["It is open from 7 AM to «4 PM» from Monday to Friday, with shorter hours on Sunday.", "wrong-field"],
      ["Na segunda-feira abrimos das 7h às «19h».", "wrong-figure"],
      ["On Sunday it is open from 9:00 to «22:30».", "wrong-field"],
      ["It has a «4»-star rating.", "unsupported-figure"],
      ["One guest waited «45» minutes.", "unsupported-figure"],
      ["Corner Cafe has a rating of «3.5» stars.", "unsupported-figure"],
    ],
  },
  "a journey": {
    toolCalls: one([
      { train: "IC12", departs: "08:40:00", arrives: "11:10:00", created: 1767614400 },
      { train: "IC77", departs: "12:25:00", arrives: "13:00:00", duration_minutes: 35 },
    ]),
    right: [
      "IC12 leaves at 8:40 and arrives at 11:10 am, after 2 hours 30 minutes.",
      "You arrive at 11:10 and leave at 12:25, so you have 75 minutes to change.",
      "It was booked on January 5, 2026.",
    ],
    wrong: [
      ["IC12 leaves at «8:45».", "wrong-figure"],
      ["IC12 leaves at «9:40» CET.", "wrong-figure"],
      ["IC12 departs at «12:25».", "wrong-entity"],
      ["IC77 takes «55» minutes.", "wrong-figure"],
    ],
  },
  "a document in the user's message": {
    input: `Summarize this.\nA quake struck on April 25 and killed 4,600 people. Two-thirds of homes fell within half an hour. Shelters open at 7.\n${"Aid is on its way. ".repeat(30)}\nMonday: 8:00-16:00\nTuesday: 8:00-16:00\nWednesday: 8:00-16:00\nThursday: 8:00-20:00`,
    right: ["On April 25 a quake killed 4,600 people, and 67% of homes fell in 30 minutes.", "Shelters open at 7 PM."],
    wrong: [
      ["The quake killed «5,600» people.", "unsupported-figure"],
      ["The quake struck on «April 26».", "unsupported-figure"],
      ["The quake struck on «April 25, 2015».", "wrong-figure"],
      ["On Tuesday it closes at «8 PM».", "wrong-field"],
      ["On Sunday it closes at «4 PM».", "wrong-field"],
    ],
  },
  "a series": {
    toolCalls: one("date,level\n2026-01-05,1.33\n2026-02-05,1.44\n2026-03-05,0.91"),
    right: ["It peaked at 1.44 in February 2026 and was 0.91 on March 5."],
    wrong: [
      ["It was «1.44» in March 2026.", "wrong-entity"],
      ["It peaked in «March 2026».", "wrong-figure"],
      ["It was lowest on «January 5».", "wrong-figure"],
    ],
  },
  "an article": {
    toolCalls: one(
      "The bridge opened on June 9, 1998, at noon. It carries 12,000 cars a day, has had 1.3m visitors and is 1.2 km long. Five workers were hurt in 2003, in the works of 2002-06.",
    ),
    right: [
      "The 1,200-metre bridge opened in June 1998 at 12 pm.",
      "In 2003, 5 workers were hurt.",
      "It has had 1.3 million visitors.",
      "The works ended in 2006.",
    ],
    wrong: [
      ["The bridge opened on «June 19, 1998».", "unsupported-figure"],
      ["The workers were hurt in «2013».", "unsupported-figure"],
      ["It carries «15,000» cars a day.", "unsupported-figure"],
    ],
  },
});
