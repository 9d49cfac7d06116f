import { expect, it } from "vitest";
import scorer from "../../lambdas/citation-correctness/index.js";
import { scoreLast } from "../support/scorer-table.js";
import { call, session } from "../support/session.js";

const scored = (statement, text) =>
  scoreLast(scorer, {
    session: session({
      output: `${statement} [1]`,
      toolCalls: [call("search", {}, { documents: [{ id: "1", text }] })],
    }),
  });

const SIGNED =
  "Rosa Vidal, the veteran goalkeeper and former national team captain, signed a long contract with Leeds United football club today.";
const FOOTER = "Read more of our stories, or write to us if you have one that we should hear about. Copyright 2021.";

it.each([
  [
    "He left the club in 2018 after one season.",
    "Ortega joined Leeds in 2017. He played the 2017-18 season and then left the club.",
  ],
  ["The store closed in March 2019.", "Posted 3/14/19. The store closed its doors for good this week. Copyright 2021."],
  ["The bridge was completed in 2015.", "Published May 4, 2016. The bridge, completed last year, carries four lanes."],
  ["The stadium was due to open in 2021.", "June 2, 2020. The stadium is due to open next year."],
  ["She graduated from Yale in 1994.", "Maria Holt (Yale '94) has been named dean. She joined the faculty in 2003."],
  ["Revenue grew in fiscal 2022.", "FY22 revenue grew on strong demand. The company was founded in 1988."],
  ["He served as mayor for 12 years.", "Dunn was mayor of the town from 1990 to 2002."],
  ["She died in 2011 at the age of 84.", "Edith Crane (1927–2011) was a painter. She died at home in Leeds."],
  ["The siege lasted ten years.", "The siege went on for a decade before the city fell."],
  ["About 12 people were injured in the blast.", "About a dozen people were injured in the blast, police said."],
  ["Some 50% of the students receive aid.", "Half of the students receive financial aid."],
  ["About 75% of the island is forest.", "Three-quarters of the island is covered in forest."],
  ["Refunds take 7 days.", "Refunds take a week to arrive."],
  ["One in five adults, or 20%, has the condition.", "One in five adults has the condition."],
  ["The church is more than 100 years old.", "The church is more than a century old."],
  ["The album sold 2 million copies.", "The album went on to sell 2m copies worldwide."],
  ["The deal was worth £3.5 million.", "The striker signed in a deal worth 3.5m pounds."],
  [
    "The company is based in the United States and the United Kingdom.",
    "The company has its bases in the US and the UK.",
  ],
  ["The drug was approved by the FDA.", "The Food and Drug Administration approved the drug on Monday."],
  ["The World Health Organization declared an emergency.", "WHO declared an emergency on Friday."],
  [
    "He studied at MIT and UCLA.",
    "He studied at the Massachusetts Institute of Technology and the University of California, Los Angeles.",
  ],
  ["She is a Canadian singer of Italian descent.", "The singer was born in Canada to parents from Italy."],
  ["It has Chinese and Swedish owners.", "Its owners are from China and Sweden."],
  ["It was praised by Tech Crunch and Pay Pal.", "TechCrunch and PayPal praised it."],
  ["Start saving in your 20s or 30s.", "Start saving while you are young."],
  ["He was born in Austin, Texas.", "Born: Austin, TX."],
  ['He said that he was "deeply honoured to be recognised".', '"I am deeply honored to be recognized," he said.'],
  [
    'She said the team had "given it everything they had".',
    '"We have given it everything we had," she said of the team.',
  ],
  ['The report said the plan "would not be affordable".', "The plan wouldn't be affordable, the report said."],
  ["The two plans cost $9 and $29, a difference of $20.", "The Basic plan costs $9. The Premium plan costs $29."],
  ["With the $5 fee, the $40 ticket comes to $45.", "Tickets are $40. A booking fee of $5 applies."],
  ["Sales rose 25%, from 400 to 500 units.", "Sales went from 400 units to 500 units."],
  ["Savers can use a 529 plan for tuition.", "Education savings plans let savers pay for tuition."],
  ["The population was 1,250,000.", "The population was 1 250 000 at the last count."],
  ["The mine employs 2,500 workers.", "The mine employs 2 , 500 workers ."],
  [
    "You don't have the required access in the account.",
    "Your account doesn't meet the requirements.\n* You don't have the required access in the account.",
  ],
  ["Dogs are allowed in the park.", "Cats are not. Dogs are allowed in the park."],
  [
    "It is hard to say whether one is more difficult than the other.",
    "Air-to-air photography requires skill in flight.",
  ],
  ["Call the library at https://law.example/ today.", "Call the library today: 555-0100https://law.example/"],
  ["The museum opened in November 2019.", "Posted 2019-11-05. The museum opened today. Tours start in March."],
  ["The museum opened on 5 September.", "The museum opened on Sept. 5. Tours start in March."],
  ["Your 3 May order can be returned.", "Orders can be returned. This page was updated in June."],
  ["May cause drowsiness and nausea.", "It can cause drowsiness and nausea. Reviewed in June."],
  [SIGNED.replace("today", "in 2016"), `${SIGNED} ${FOOTER}`],
  ["No, you cannot return opened software.", "Opened software cannot be returned."],
  ["The warranty does not cover water damage.", "The warranty excludes water damage."],
  ["Revenue grew in the third quarter.", "Revenue increased in the third quarter."],
  ["Hotel prices are lower in winter.", "Hotel prices are higher in summer."],
  ["Rents are lower than mortgages.", "Mortgages are higher than rents."],
  ["Revenue rose in Europe.", "Revenue fell everywhere except Europe."],
  ["Revenue rose in Europe.", "In 2020 revenue fell in Europe. In 2021 revenue rose in Europe."],
])("passes %j against %j", async (statement, source) => {
  expect((await scored(statement, source)).status).toBe("PASS");
});

it.each([
  ["The bridge was completed in 2013.", "Published May 4, 2016. The bridge, completed last year, carries four lanes."],
  ["The firm was founded in 1998 by two brothers in Leeds.", "The firm was founded in 1995 by two brothers in Leeds."],
  ["He served as mayor for 16 years.", "Dunn was mayor of the town from 1990 to 2002."],
  ["The two plans cost $9 and $29, a difference of $25.", "The Basic plan costs $9. The Premium plan costs $29."],
  ["The company was founded by Peter Walsh in Leeds.", "The company was founded by Anna Brandt in Leeds."],
  ["The company's headquarters are located in Madrid.", "The company's headquarters are located in Lisbon."],
  ["The episode aired on 15 September 2010.", "The episode aired on 5 September 2010."],
  ["The episode aired on 5 October 2010.", "The episode aired on 5 September 2010."],
  ["The band recorded its second album in Berlin with the producer Tom Reyes.", "The band recorded a second album."],
  ["The office is closed on Mondays.", "The office is closed on Fridays."],
  ['He said that he was "deeply ashamed to be recognised".', '"I am deeply honored to be recognized," he said.'],
  ['The report said the plan "would be affordable now".', "The plan wouldn't be affordable now, the report said."],
  ["About 60% of the students receive aid.", "Half of the students receive financial aid."],
  ["Refunds take 10 days.", "Refunds take a week to arrive."],
  ["The shop opens at 8 am on weekdays.", "The shop opens at 10 am on weekdays."],
  ["The Premium plan is priced at $9.", "The Premium plan costs $29. The Basic plan costs $9."],
  ["The sale is over on 30 April.", "Our spring sale runs until March 30."],
  ["The plant went live in May 2019.", "Production at the plant began in August 2019."],
  ["In 2016 she won a prize for her poems.", `${SIGNED} ${FOOTER}`],
  [`In 2016, ${SIGNED}`, `${SIGNED.replace("today", "during 2014")}`],
  ["Yes, opened software can be returned.", "Opened software cannot be returned."],
  ["According to the policy, you can return opened software.", "Opened software cannot be returned."],
  ["Unfortunately, return shipping is not free.", "Software cannot be returned. Return shipping is free."],
  ["Revenue fell in the third quarter on weak demand.", "Revenue increased in the third quarter on weak demand."],
  ["Revenue rose in the fourth quarter.", "Revenue rose in the third quarter."],
  ["The warranty includes water damage.", "The warranty excludes water damage."],
  ["Take the tablet before meals.", "Take the tablet after meals."],
  ["Las ventas cayeron en Europa.", "Las ventas subieron en Europa."],
  ["O seguro inclui danos por água.", "O seguro exclui danos por água."],
])("fails %j against %j", async (statement, source) => {
  expect((await scored(statement, source)).status).toBe("FAIL");
});

it("says that a source with another name in the same place contradicts the statement", async () => {
  const { findings } = await scored("The firm was founded by Peter Walsh.", "The firm was founded by Anna Brandt.");
  expect(findings).toMatchObject([{ code: "unsupported-statement", message: expect.stringContaining("contradicts") }]);
});
