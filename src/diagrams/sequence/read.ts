// Reads `sequenceDiagram`.
import type { Color } from "../../model/style.ts";
import { parseColor } from "../../style/color.ts";
import { plainText } from "../label-text.ts";
import type { EndMark } from "../marks.ts";
import { checkLimit, type DiagramSource, fault, type SourceLine, unknownStatement, unquoted } from "../source.ts";

export interface Participant {
  label: string;
  /** `participant`, `actor`, or a type such as `database`. */
  type: string;
  box?: ParticipantBox;
}

export interface ParticipantBox {
  label: string;
  fill?: Color;
}

export interface Message {
  kind: "message";
  from: Participant;
  to: Participant;
  text: string;
  dashed: boolean;
  marks: [EndMark | undefined, EndMark | undefined];
  number?: number;
  /** `+` activates the receiver, and `-` deactivates the sender. */
  activation: string;
  creates?: Participant;
  destroys: Participant[];
}

export interface SequenceNote {
  kind: "note";
  side: string;
  over: Participant[];
  text: string;
}

export interface SequenceBlock {
  kind: "block";
  /** Each starts with a keyword such as `alt` or `else`. */
  branches: { keyword: string; text: string; steps: SequenceStep[] }[];
  /** Of a `rect`. */
  fill?: Color;
}

export type SequenceStep = Message | SequenceNote | SequenceBlock | {
  kind: "activate" | "deactivate";
  participant: Participant;
};

export interface Sequence {
  participants: Participant[];
  steps: SequenceStep[];
}

const NAME = String.raw`((?:[^<>:,;+-]|-(?![->x)]))+?)`;
const MESSAGE = new RegExp(`^${NAME} ?(<<)?(--?)(>>|>|x|\\)) ?([+-]?) ?${NAME} ?(?:: ?(.*))?$`);
const PARTICIPANT = /^(create )?(participant|actor) ("[^"]*"|[^<>:,;]+?)(?: ?@\{(.*)\})?(?: as (.+))?$/i;
const NOTE = /^note (left of|right of|over) ([^:]+): ?(.*)$/i;
const HEADS: Record<string, EndMark | undefined> = { ">>": "arrow", "x": "cross", ")": "open arrow" };
const BRANCH_OF: Record<string, string | undefined> = { else: "alt", and: "par", option: "critical" };
/** A semicolon ends a statement where another follows it. Elsewhere it is text. */
const NEXT_STATEMENT =
  /(?<![#&]\w+); ?(?=$|[^ ;:]+ ?--?(?:>>?|[x)])[^;:]+:|end(?:;|$)|(?:(?:de)?activate|participant|actor) [^ ;]+(?:;|$| as )|note (?:over|left of|right of) [^;]+:)/i;

export function readSequence(source: DiagramSource): Sequence {
  return new SequenceReader(source).read();
}

class SequenceReader {
  readonly #participants = new Map<string, Participant>();
  readonly #steps: SequenceStep[] = [];
  readonly #open: { block: SequenceBlock; line: SourceLine }[] = [];
  readonly #active = new Map<Participant, number>();
  #box?: { box: ParticipantBox; line: SourceLine };
  #numbering = { on: false, next: 1, step: 1 };
  /** What the next message creates and destroys. */
  #pending: Pick<Message, "creates" | "destroys"> = { destroys: [] };
  #count = 0;

  constructor(private readonly source: DiagramSource) {}

  read(): Sequence {
    this.source.each((text, line) => {
      if (text.startsWith("#") && !MESSAGE.test(text)) return;
      for (const statement of text.split(NEXT_STATEMENT)) if (statement.trim()) this.#statement(statement.trim(), line);
    }, true);
    const unclosed = this.#open.at(-1) ?? this.#box;
    if (unclosed) fault("this block has no end", unclosed.line);
    if (this.#pending.creates || this.#pending.destroys.length > 0) fault("a message must follow create and destroy");
    if (this.#participants.size === 0) fault("it has nothing to draw");
    // The members of a box stand together.
    const groups = Map.groupBy(this.#participants.values(), (participant) => participant.box ?? participant);
    return { participants: [...groups.values()].flat(), steps: this.#steps };
  }

  #statement(text: string, line: SourceLine): void {
    const [, word, rest = ""] = /^(\S*)(?: (.*))?$/.exec(text.replace(/ %%.*/, ""))!;
    // A participant may have a keyword for its name.
    const keyword = /^(<<)?--?[>x)]/.test(rest) ? "" : word.toLowerCase();
    let match;
    if (/^(loop|alt|opt|par|par_over|critical|break|rect)$/.test(keyword)) this.#block(keyword, rest, line);
    else if (Object.hasOwn(BRANCH_OF, keyword)) {
      const branches = this.#open.at(-1)?.block.branches;
      if (!branches || branches[0].keyword !== BRANCH_OF[keyword]) fault(`${keyword} belongs in ${BRANCH_OF[keyword]}`);
      branches.push({ keyword, text: rest, steps: [] });
      checkLimit(++this.#count, "steps");
    } else if (keyword === "end" && !rest) {
      if (this.#box) this.#box = undefined;
      else if (!this.#open.pop()) fault("this end closes nothing");
    } else if (keyword === "box") this.#startBox(rest, line);
    else if (keyword === "autonumber") this.#autonumber(rest);
    else if (keyword === "activate" || keyword === "deactivate") {
      const participant = this.#participant(rest);
      this.#activate(participant, keyword === "activate");
      this.#add({ kind: keyword, participant });
    } else if (keyword === "destroy") this.#pending.destroys.push(this.#participant(rest));
    else if (/^(links?|properties|details)$/.test(keyword)) this.source.ignore(text);
    else if (keyword && (match = PARTICIPANT.exec(`${word} ${rest}`))) this.#declare(match);
    else if ((match = NOTE.exec(text))) {
      const over = match[2].split(",").map((name) => this.#participant(name));
      this.#add({ kind: "note", side: match[1].toLowerCase(), over, text: unwrapped(match[3]) });
    } else if (keyword && this.source.readTitle(text)) return;
    else if ((match = MESSAGE.exec(text))) this.#message(match);
    else unknownStatement();
  }

  #participant(name: string): Participant {
    const id = unquoted(name);
    if (!id || /^[()\\/|]|\(\)$|->/.test(id)) unknownStatement();
    if (!this.#participants.has(id)) this.#participants.set(id, { label: id, type: "participant" });
    checkLimit(this.#participants.size, "participants");
    return this.#participants.get(id)!;
  }

  #declare([, create, keyword, id, settings, label]: string[]): void {
    const participant = this.#participant(id);
    const setting = (name: string): string | undefined =>
      new RegExp(`${name}["']? ?: ?(?:"([^"]+)"|'([^']+)'|([^"',]+))`).exec(settings ?? "")?.slice(1).join("").trim();
    participant.type = setting("type") ?? keyword.toLowerCase();
    participant.label = unwrapped(unquoted(label ?? setting("alias") ?? participant.label));
    participant.box ??= this.#box?.box;
    if (create) this.#pending.creates = participant;
  }

  #add(step: SequenceStep): void {
    if (this.#box) fault("a box holds only participants");
    (this.#open.at(-1)?.block.branches.at(-1)?.steps ?? this.#steps).push(step);
    checkLimit(++this.#count, "steps");
  }

  #block(keyword: string, text: string, line: SourceLine): void {
    const fill = keyword === "rect" ? parseColor(text) : undefined;
    const block: SequenceBlock = {
      kind: "block",
      branches: [{ keyword: keyword.replace("_over", ""), text, steps: [] }],
      fill,
    };
    if (keyword === "rect" && text && fill === undefined) this.source.ignore(`the colour ${text}`);
    this.#add(block);
    checkLimit(this.#open.push({ block, line }), "levels of nesting");
  }

  #startBox(text: string, line: SourceLine): void {
    if (this.#box) fault("a box holds only participants");
    const [, color, rest] = /^(\w+\([^)]*\)|\S*) ?(.*)$/.exec(text)!;
    // A word such as "Face" or "Bad" is no colour, though it is all hex digits.
    const fill = /^[\da-f]+$/i.test(color) ? undefined : parseColor(color);
    this.#box = { box: { label: unquoted(fill !== undefined || color === "transparent" ? rest : text), fill }, line };
  }

  #autonumber(text: string): void {
    const [, off, start, step] = /^(?:(off)|(\d{1,9}(?:\.\d\d?)?)(?: (\d{1,9}(?:\.\d\d?)?))?)?$/.exec(text) ??
      unknownStatement();
    const { next, step: before } = this.#numbering;
    this.#numbering = { on: !off, next: Number(start ?? next), step: Number(step ?? (start ? 1 : before)) };
  }

  #activate(participant: Participant, on: boolean): void {
    const depth = (this.#active.get(participant) ?? 0) + (on ? 1 : -1);
    // Often written once in each branch of an alt. The first has ended the bar.
    if (depth < 0) this.source.ignore(`deactivating ${participant.label}, which is not active`);
    this.#active.set(participant, Math.max(depth, 0));
  }

  #message([, sender, both, dashes, head, activation, receiver, text = ""]: string[]): void {
    const from = this.#participant(sender), to = this.#participant(receiver), numbering = this.#numbering;
    const { creates, destroys } = this.#pending;
    if (creates && (creates !== to || to === from)) fault("the message after create must go to the new participant");
    if (destroys.some((each) => each !== from && each !== to)) {
      fault("the message after destroy must be that participant's");
    }
    if (activation) this.#activate(activation === "+" ? to : from, activation === "+");
    this.#add({
      kind: "message",
      from,
      to,
      text: unwrapped(text),
      dashed: dashes === "--",
      marks: [both ? "arrow" : undefined, HEADS[head]],
      number: numbering.on ? Number(numbering.next.toFixed(2)) : undefined,
      activation,
      creates,
      destroys,
    });
    numbering.next += numbering.step;
    this.#pending = { destroys: [] };
  }
}

/** Long text always wraps. */
function unwrapped(text: string): string {
  return text.replace(/^:?(no)?wrap: ?/, "");
}

export function describeSequence({ participants, steps }: Sequence): string {
  const describe = (step: SequenceStep): string[] => {
    if (step.kind === "message") return [`${step.from.label} to ${step.to.label}: ${step.text}`];
    if (step.kind === "note") return [`Note on ${step.over.map(({ label }) => label).join(" and ")}: ${step.text}`];
    if (step.kind !== "block") return [];
    const [{ keyword, steps }] = step.branches;
    if (keyword === "rect") return steps.flatMap(describe);
    return [
      ...step.branches.flatMap((each) => [`${each.keyword} ${each.text}`, ...each.steps.flatMap(describe)]),
      `End of ${keyword}`,
    ];
  };
  const names = participants.map(({ label }) => label).join(", ");
  return [`Sequence diagram of ${names}`, ...steps.flatMap(describe)].map(plainText).join(". ") + ".";
}
