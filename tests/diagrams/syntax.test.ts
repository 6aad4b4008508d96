import { minorTicksOf, ticksOf } from "../../src/diagrams/gantt/ticks.ts";
import { readGitHistory } from "../../src/diagrams/git/read.ts";
import { assert, assertEquals, assertStringIncludes, assertThrows } from "@std/assert";
import { formatDate } from "../../src/diagrams/gantt/dates.ts";
import { readGantt } from "../../src/diagrams/gantt/read.ts";
import { readClasses } from "../../src/diagrams/graph/classes.ts";
import { readEntities } from "../../src/diagrams/graph/entities.ts";
import { readFlowchart } from "../../src/diagrams/graph/flowchart.ts";
import { readStates } from "../../src/diagrams/graph/states.ts";
import { phrasesOf, plainText } from "../../src/diagrams/label-text.ts";
import { readMermaid } from "../../src/diagrams/mermaid.ts";
import { readSequence } from "../../src/diagrams/sequence/read.ts";
import { DiagramFault, DiagramSource } from "../../src/diagrams/source.ts";

const flowchart = (text) => readFlowchart(new DiagramSource(`flowchart TD\n${text}`));
const edgesOf = ({ edges }) =>
  edges.map(({ from, to, line, marks, label }) =>
    [from.id, marks[0], line, marks[1], to.id, label].filter(Boolean).join(" ")
  );
const rowsOf = (node) => node.sections.map((rows) => rows.map(({ cells }) => cells.map(plainText).join("|")));

Deno.test("a flowchart's brackets give the shape, and what they hold is the label", () => {
  for (
    const [typed, shape, label = "x"] of [
      ["[x]", "rect"],
      ["(x)", "rounded"],
      ["([x])", "stadium"],
      ["[[x]]", "subroutine"],
      ["[(x)]", "cylinder"],
      ["((x))", "circle"],
      ["(((x)))", "double circle"],
      [">x]", "flag"],
      ["{x}", "diamond"],
      ["{{x}}", "hexagon"],
      ["[/x/]", "lean right"],
      ["[\\x\\]", "lean left"],
      ["[/x\\]", "trapezoid"],
      ["[\\x/]", "inverted trapezoid"],
      ['@{ shape: db, label: "a, b" }', "cylinder", "a, b"],
      ["@{\nshape: diam\nlabel: x\n}", "diamond"],
      ['["a ] --> b; %% c"]', "rect", "a ] --> b; %% c"],
      ["[Call f(x) on a[0]]", "rect", "Call f(x) on a[0]"],
      ["[(a) or (b)]", "rect", "(a) or (b)"],
      ["([<p>a</p><p>b</p>])", "stadium", "a\nb"],
      ["[/api/users]", "rect", "/api/users"],
      ['["one\ntwo"]', "rect", "one\ntwo"],
      ['[A 27" screen]', "rect", 'A 27" screen'],
    ]
  ) {
    assertEquals(
      [...flowchart(`A${typed}`).nodes.values()].map((node) => [node.shape, node.label]),
      [[shape, label]],
      typed,
    );
  }
});

Deno.test("a flowchart's links keep their line, ends and label", () => {
  for (
    const [typed, ...edges] of [
      ["a-->b---c", "a solid arrow b", "b solid c"],
      ["a -- x-y --> b -. z .-> c == w ==> d", "a solid arrow b x-y", "b dashed arrow c z", "c thick arrow d w"],
      ['a -->|"x|y"| b;b~~~c; %% d --> e', "a solid arrow b x|y", "b invisible c"],
      ["a <--> b o--o c x-.-x d", "a arrow solid arrow b", "b circle solid circle c", "c cross dashed cross d"],
      ["a & b --> c & d", "a solid arrow c", "a solid arrow d", "b solid arrow c", "b solid arrow d"],
      ["web-1.eu:::big-one-->数据库", "web-1.eu solid arrow 数据库"],
      ["a e1@--> b\ne1@{ animate: true }", "a solid arrow b"],
      [
        "class --> style\ndirection --> endpoint\nclick x--x b",
        "class solid arrow style",
        "direction solid arrow endpoint",
        "click cross solid cross b",
      ],
      ['a[27" wide] --> b[32" wide]', "a solid arrow b"],
      ["style a fill:#f9f; a --> b", "a solid arrow b"],
    ]
  ) assertEquals(edgesOf(flowchart(typed)), edges, typed);
});

Deno.test("a node belongs to the first subgraph to end that mentions it", () => {
  const { nodes } = flowchart(
    "a --> b\nsubgraph one [First]\na\nsubgraph Two words\ndirection LR\nb --> a\nend\nc\nend\nd",
  );
  assertEquals([..."abcd"].map((id) => nodes.get(id).parent?.label), ["Two words", "Two words", "First", undefined]);
  assertEquals([nodes.get("Two words").parent.id, nodes.get("Two words").direction], ["one", "LR"]);
});

Deno.test("style wins over a class, and a class over the default, in any order", () => {
  const { nodes, edges } = flowchart(
    "style a fill:rgb(1, 2, 3)\na:::hot --> b\nclassDef hot fill:red,stroke:blue\nclassDef default stroke:#111\nlinkStyle 0 stroke:red",
  );
  assertEquals([nodes.get("a").look, nodes.get("b").look], [{ fill: 0x010203, stroke: 0x0000ff }, {
    stroke: 0x111111,
  }]);
  assertEquals(edges[0].look, { stroke: 0xff0000 });
});

Deno.test("a label knows line breaks, emphasis and entities, and the rest is text", () => {
  assertEquals(
    plainText("#quot;a#quot; #35;1; &amp; <script>x</script> List<b> #nope;"),
    '"a" #1; & <script>x</script> List<b> #nope;',
  );
  assertEquals(phrasesOf("`**a** b_c_d`").map(({ text, bold }) => [text, bold]), [["a", true], [" b_c_d", false]]);
  assertEquals(phrasesOf("<i>a</i><br/>**b**").map(({ text, italic }) => [text, italic]), [["a", true], [
    "\n**b**",
    false,
  ]]);
});

Deno.test("each composite state and region has its own start, and descriptions add up", () => {
  const { nodes, edges } = readStates(
    new DiagramSource(
      'stateDiagram-v2\nstate "Long name" as A\nA : more\n[*] --> B\nstate B {\n[*] --> C\n--\n[*] --> D : a: b\n}',
    ),
  );
  assertEquals([nodes.get("A").label, rowsOf(nodes.get("A"))], ["Long name", [["more"]]]);
  assertEquals(new Set(edges.map(({ from }) => from)).size, 3);
  assert(nodes.get("C").parent !== nodes.get("D").parent);
  assertEquals([nodes.get("C").parent.parent.id, nodes.get("D").parent.parent.id, edges[2].label], ["B", "B", "a: b"]);
});

Deno.test("classes have members, generics, cardinalities and UML's relations", () => {
  const graph = readClasses(
    new DiagramSource(
      'classDiagram\nclass Box~T~ {\n~List~List~int~~ rows\n+get(int i)$ T\nid {readOnly}\n}\nBox <|-- Crate\nCrate "1" *-- "many" order : has\nCrate ..|> Box\nCrate --o Box\nCrate --order',
    ),
  );
  assertEquals(plainText(graph.nodes.get("Box").label), "Box<T>");
  assertEquals(rowsOf(graph.nodes.get("Box")), [["~List<List<int>> rows", "id {readOnly}"], ["+get(int i) : T"]]);
  assertEquals(edgesOf(graph), [
    "Box triangle solid Crate",
    "Crate diamond solid order has",
    "Crate dashed triangle Box",
    "Crate solid open diamond Box",
    "Crate solid order",
  ]);
  assertEquals(graph.edges[1].endLabels, ["1", "many"]);
});

Deno.test("entities have attributes, and cardinalities in signs or in words", () => {
  const graph = readEntities(
    new DiagramSource(
      'erDiagram\nA["The A"] {\ndecimal(10, 2) sum PK, FK "net {x}"\nstring[] tags\n}\nA |o..|{ B-C : "is in"\nA only one to zero or more D : has',
    ),
  );
  assertEquals(rowsOf(graph.nodes.get("A")), [["decimal(10, 2)|sum|PK, FK|net {x}", "string[]|tags||"]]);
  assertEquals(edgesOf(graph), [
    "A zero or one dashed one or more B-C is in",
    "A exactly one solid zero or more D has",
  ]);
});

Deno.test("messages keep their arrows, numbers and text", () => {
  const { participants, steps } = readSequence(
    new DiagramSource(
      "sequenceDiagram\nparticipant B as Bob Jones\nautonumber 10 5\nweb-app->>+B: a: b; c #59;\nB--)web-app: d; B-xB: e\nautonumber off\nLoop <<-->> B: f\nB->Loop:",
    ),
  );
  assertEquals(participants.map(({ label }) => label), ["Bob Jones", "web-app", "Loop"]);
  assertEquals(steps.map(({ number, dashed, marks, text }) => [number, dashed, marks.join(), plainText(text)]), [
    [10, false, ",arrow", "a: b; c ;"],
    [15, true, ",open arrow", "d"],
    [20, false, ",cross", "e"],
    [undefined, true, "arrow,arrow", "f"],
    [undefined, false, ",", ""],
  ]);
});

Deno.test("tasks follow each other, wait for others and step over excluded days", () => {
  const times = (text, format = "%m-%d") =>
    readGantt(new DiagramSource(`gantt\n${text}`)).tasks.map(({ start, end }) =>
      `${formatDate(start, format)} ${formatDate(end, format)}`
    );
  // 3 March 2025 is a Monday.
  assertEquals(
    times(
      "excludes weekends, 2025-03-11\nA :a, 2025-03-03, 5d\nB :2d\nC :after a d, 1d\nD :d, 2025-03-01, 2025-03-20\nE :2025-02-27, until a",
    ),
    ["03-03 03-08", "03-10 03-13", "03-20 03-21", "03-01 03-20", "02-27 03-03"],
  );
  assertEquals(times("dateFormat DD.MM.YYYY\nStep 1: a :31.01.2025, 1M\nB :b, 1w"), ["01-31 02-28", "02-28 03-07"]);
  assertEquals(times("dateFormat HH:mm\nCall at 9:30 :09:30, 45m\nB:11:00, 12:15", "%H:%M"), [
    "09:30 10:15",
    "11:00 12:15",
  ]);
});

Deno.test("a fault names its line and its cause", () => {
  for (
    const [text, number, cause] of [
      ["%% note\nsankey\na,b,1", 2, "the kinds that are drawn"],
      ["gitGraph\ncommit\ncheckout next", 3, "there is no branch next"],
      ["quadrantChart\nA: [2, 0]", 2, "from 0 to 1"],
      ["graph TD\nA --> B\nA -> C", 3, "a link such as --> is expected"],
      ["graph TD\nA[one --> B[two]", 2, "never closed"],
      ['graph TD\nA["one] --> B["two"]', 2, "quote is never closed"],
      ["graph TD\nA -->", 2, "a node's id is expected"],
      ["graph TD\nTwo words --> B", 2, "a link"],
      ["graph TD\nsubgraph S\nA", 2, "has no end"],
      ["graph XY\nA", 1, "a direction is"],
      ["sequenceDiagram\nA->>B: x\nelse", 3, "belongs in alt"],
      ["sequenceDiagram\nloop\nA->>B: x", 2, "has no end"],
      ["sequenceDiagram\nA=>B: x", 2, "not understood"],
      ["sequenceDiagram\nA--->>B: x", 2, "not understood"],
      ["stateDiagram\nA -> B", 2, "not understood"],
      ["stateDiagram\nnote left of A\ntext\nA --> B", 2, "end note"],
      ["classDiagram\nclass A {\n+x\nclass B {\n}", 4, "has no }"],
      ["erDiagram\nA {\nid\n}", 3, "a type and a name"],
      ['pie\n"a" : -1', 2, "not negative"],
      ["gantt\nA :2025-02-30, 1d", 2, "is no date"],
      ["gantt\nA :a, after b, 1d", 2, "no task has the id b"],
      ["gantt\nA :a, after b, 1d\nB :b, after a, 1d", 2, "waits for itself"],
      ["gantt\nexcludes weekends\nA :2025-01-01, 999y", 3, "at most 100,000 days"],
      [`graph TD\n${Array.from({ length: 201 }, (_, index) => `n${index}`).join("\n")}`, 202, "at most 200 nodes"],
      [`graph TD\n${"a --> b\n".repeat(301)}`, 302, "at most 300 edges"],
    ]
  ) {
    const { line, message } = assertThrows(() => readMermaid(text), DiagramFault);
    assertEquals(line.number, number, text);
    assertStringIncludes(message, cause);
  }
});

Deno.test("what is understood and not drawn is listed", () => {
  const { ignored } = readMermaid(
    '%%{init: {"theme": "dark"}}%%\ngraph TD\nA[old] --> B[fa:fa-car Car]\nA[new]\nC@{ shape: bolt }\nclick A "https://example.com"\nstyle A filter:blur(1px)\nstyle Z fill:red',
  );
  assertEquals(ignored, [
    "the %%{init}%% settings",
    'the replaced label "old"',
    "shape: bolt (drawn as a rectangle)",
    "click A",
    "the style filter:blur(1px)",
    "the icon fa:fa-car",
    "the style of Z, which is no node",
  ]);
});

Deno.test("HTML in a graph's label gives its text, and what is lost is named", () => {
  for (
    const [typed, label, ...ignored] of [
      ["mc<sup>2</sup> H<sub>2</sub>O e<sup>x</sup>", "mc² H₂O e^x"],
      ["<h3>Head</h3><ul><li>x</li><li>y</li></ul>", "Head • x • y"],
      ["<div style='text-align:left'>a<hr>b</div>", "a b", "<div style='text-align:left'>"],
      ["<s>old</s> <b style='color:red'>new</b>", "old new", "<s>", "<b style='color:red'>"],
      ["List<String> <a>", "List<String> <a>"],
      ["$$x^2$$", "$$x^2$$", "TeX, which is printed as typed: $$x^2$$"],
    ]
  ) {
    for (const text of [`graph TD\nA["${typed}"]`, `stateDiagram\nstate "${typed}" as A`]) {
      const mermaid = readMermaid(text);
      assertEquals([mermaid.alt.replace(/^[^.]*\. /, ""), mermaid.ignored], [`${label}.`, ignored]);
    }
  }
});

Deno.test("a node with the id of its subgraph is a node of its own", () => {
  const { alt } = readMermaid("graph LR\nsubgraph API\nAPI[Server] --> DB\nend\nApp --> API");
  assertEquals(alt, "Flowchart. Server to DB. App to Server. API has Server, DB.");
  assertStringIncludes(readMermaid("graph LR\nsubgraph S\na\nend\nb --> S[Other]").ignored[0], "Other");
});

Deno.test("statements may run over lines where Mermaid lets them", () => {
  for (
    const [broken, whole] of [
      ["graph TD\nA\n--> B -->|x|\nC", "graph TD\nA --> B -->|x| C"],
      ["graph TD\nA[one\ntwo] --> B", "graph TD\nA[one<br>two] --> B"],
      ["stateDiagram\nstate A\n{\nb\n}", "stateDiagram\nstate A {\nb\n}"],
      ['classDiagram\nnote for A "one\ntwo"', 'classDiagram\nnote for A "one two"'],
      ["sequenceDiagram\n# why\nA->>B: x", "sequenceDiagram\nA->>B: x"],
    ]
  ) assertEquals(readMermaid(broken).alt, readMermaid(whole).alt);
  assertEquals(flowchart("subgraph == A ==\nb\nend").nodes.get("b").parent.label, "== A ==");
  assertThrows(() => flowchart("A[one --> B\nB[two] --> C"), DiagramFault, "never closed");
});

Deno.test("a state belongs to the last composite state that names it, and an alias may hold a comma", () => {
  const { nodes } = readStates(new DiagramSource("stateDiagram\nstate A {\na --> b\n}\nstate B {\nb\n}\nb --> c"));
  assertEquals(nodes.get("b").parent.id, "B");
  assertStringIncludes(readMermaid('sequenceDiagram\nparticipant Q@{ "alias": "Jobs, high" }').alt, "Jobs, high");
});

Deno.test("a mind map, a timeline and an XY chart say what was written", () => {
  const cases = [
    [
      "mindmap\n  r((Sea))\n    Fish (wild)\n      c[Cod]\n    Ships",
      "Mind map. Sea and Fish (wild). Fish (wild) and Cod. Sea and Ships.",
    ],
    ["timeline\nsection Day\n09:30 : Sail : Fish\n: Eat\n18:00", "Timeline. Day. 09:30: Sail, Fish, Eat. 18:00."],
  ];
  for (const [text, alt] of cases) assertEquals(readMermaid(text).alt, alt);
  assertEquals(readMermaid("xychart-beta\nx-axis Year 2020 --> 2022\nline [7, 8.5, -9]").alt.match(/202\d|8\.5/g), [
    "2020",
    "2021",
    "8.5",
    "2022",
  ]);
});

Deno.test("a commit follows its branch's head, and a merge has two parents", () => {
  const { commits } = readGitHistory(
    new DiagramSource(
      'gitGraph\ncommit id: "a"\nbranch dev\ncommit id:"b"\nswitch main\ncommit "c"\nmerge dev tag: "v1"',
    ),
  );
  assertEquals(commits.map(({ branch, parent, merged, tags }) => [branch.name, parent?.label, merged?.label, tags]), [
    ["main", undefined, undefined, []],
    ["dev", "a", undefined, []],
    ["main", "a", undefined, []],
    ["main", "c", "b", ["v1"]],
  ]);
});

Deno.test("a Gantt chart marks the weeks between its months", () => {
  const gantt = { settings: new Map() }, [first, last] = [Date.UTC(2027, 0, 1), Date.UTC(2027, 7, 1)];
  const ticks = ticksOf(gantt, first, last), weeks = minorTicksOf(gantt, ticks, first, last, 350);
  assertEquals([ticks.length, weeks.length, new Date(weeks[0]).getUTCDay()], [8, 31, 0]);
});

Deno.test("a word that starts with o keeps it after a link, and a slice may be a percentage", () => {
  assertEquals(readMermaid("graph LR\ndev---ops\nA---oB").alt, "Flowchart. dev and ops. A and B.");
  assertEquals(readMermaid('pie\n"A" : 40%\n"B" : 60%').alt, "Pie chart. A: 40 (40%); B: 60 (60%).");
});
