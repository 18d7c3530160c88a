// Short names for the types that are generated from the Rust ones, and the page's own few.

type Question = import("../../npm/request.js").Request;
type Reply = import("../../npm/response.js").Response;
type Asked<Kind> = Extract<Question, { ask: Kind }>;
type Answer<Kind> = Extract<Reply, { answer: Kind }>;
type Edit = import("../../npm/request.js").Edit;
type Gait = import("../../npm/request.js").Gait;
type DraftCreature = import("../../npm/request.js").Creature;
type DraftAttack = import("../../npm/request.js").Attack;
type ImportOptions = import("../../npm/request.js").ImportOptions;
type Creature = import("../../npm/response.js").Creature;
type Token = import("../../npm/response.js").Token;
type Reason = import("../../npm/response.js").Reason;
type Wheel = import("../../npm/response.js").Wheel;
type Facing = import("../../npm/response.js").Facing;
type Charge = import("../../npm/response.js").ChargeAnswer;
type Status = import("../../npm/store.js").Status;
type Version = import("../../npm/store.js").Version;
type Row = import("../../npm/store.js").Row;
type List = import("../../npm/store.js").List;
type Action = import("../../npm/store.js").Action;
type Pair = [number, number];
type Child = Node | string | number | false | null | undefined | Child[];
type Tool =
  | "select"
  | "area"
  | "wall"
  | "low_wall"
  | "door"
  | "window"
  | "difficult"
  | "solid"
  | "floor"
  | "light"
  | "zone"
  | "erase"
  | "picture";
type Fixture = import("../../npm/request.js").Light | import("../../npm/request.js").Zone;
type Rectangle = [number, number, number, number];

/** A box round some of the picture's squares. Its corners are shares of the picture's width and height. */
interface Marked {
  from: Pair;
  to: Pair;
  across: number;
}

/** The latest answer to each question that the page has open. */
interface Answers {
  threat?: Answer<"threat" | "error">;
  threatened?: Answer<"threatened" | "error">;
  charge?: Answer<"charge" | "error">;
  danger?: Answer<"danger" | "error">;
  range?: Answer<"range" | "error">;
  route?: Answer<"move" | "error">;
  safer?: Answer<"move" | "error">;
  fits?: Answer<"fits" | "error">;
  attack?: Answer<"attack" | "error">;
  damage?: Answer<"attack" | "error">;
  side?: Answer<"draw" | "error">;
  maneuver?: Answer<"maneuver" | "error">;
  approach?: Answer<"approach" | "error">;
  area?: Answer<"area" | "error">;
  scenery?: Answer<"scenery" | "error">;
  view?: Answer<"view" | "error">;
  sees?: Answer<"sight" | "error">;
  seen?: Answer<"sight" | "error">;
}

/** What the user has chosen about the present attack. */
interface Aim {
  with?: string;
  wheel?: Wheel;
  cover?: Asked<"attack">["cover"];
  damage?: string;
  ignore_dr?: boolean;
  aid?: boolean;
  object?: boolean;
}

/** What the user has chosen about an area. Its lengths are as they were typed. */
interface Aiming {
  shape: Asked<"area">["shape"];
  size: string;
  /** That of its origin. */
  height: string;
  /** The height that a cone or a line points at. With none it is level. */
  end: string;
  /** A cylinder's own height. */
  tall: string;
  /** Whether a burst runs from its caster's space. */
  aura: boolean;
  /** Whether it stays put as the pointer passes over the map. */
  pinned: boolean;
  /** Whether the engine aims it while there is no cursor. */
  best: boolean;
}

interface Plan {
  to: Pair;
  /** The height above floor 0 that was chosen for a flier. */
  chosen?: number;
  /** That height, or the floor's if the engine finds the floor higher. */
  elevation?: number;
  rested: boolean;
}

interface Moved {
  name: string;
  revision: number;
  route: Answer<"move" | "charge">;
  safer?: Answer<"move">;
  /** The ruling on the attack that it made on the way. */
  strike?: Answer<"attack">;
  /** What was chosen about the attack when the move was made. */
  aim: Aim;
  /** The foes that have taken their swings since. */
  spent: string[];
}

interface State {
  board: Answer<"board">;
  catalog: Answer<"catalog">;
  status: Status;
  answers: Answers;
  /** The encounter's file, so that it can be downloaded with no server. */
  text: string;
  /** How many changes are under way. */
  saving: number;
  /** Whether the server has stopped answering. */
  silent: boolean;
  /** The warning that the user has put away. */
  heeded: string | null;
  picture: { name: string; image: HTMLImageElement; blob: Blob } | null;
  /** The name of a picture that cannot be shown. */
  lacking: string | null;
  /** The pixel at the corner of square 0,0, and the pixels to a square. */
  camera: { x: number; y: number; scale: number };
  /** The size of the map's frame, in pixels. */
  frame: Pair;
  theme: "light" | "dark";
  selected: string | null;
  target: string | null;
  aim: Aim;
  tab: "attack" | "maneuver" | "approach";
  maneuver: string;
  overlay: "reach" | "foes" | "moves" | "sight";
  gait: Gait;
  safest: boolean;
  /** Whether the next move strikes the target on its way. */
  strikes: boolean;
  /** A move that is being tried out. It has `rested` once its end has stayed put for a moment. */
  plan: Plan | null;
  /** Where the selected creature's handle points while it is dragged. */
  turning: Facing | null;
  /** The move that was just made, and a safer way to have made it. */
  moved: Moved | null;
  tool: Tool;
  /** The height of what each tool draws, as it was typed. */
  heights: Partial<Record<Tool, string>>;
  area: Aiming;
  /** The next light's radius, and the next zone's kind and radius, as they were typed. */
  fixture: { radius: string; kind: string; spread: string };
  /** The light or zone that the tool has hold of, by its place in the map's list. */
  picked: number | null;
  /** Where the tool points, and the points of the stroke that it has begun. */
  cursor: Pair | null;
  stroke: Pair[];
  marked: Marked | null;
  /** What is shown in full that has a folded form. */
  unfolded: "tools" | "panel" | null;
  notice: { text: string; bad: boolean } | null;
}
