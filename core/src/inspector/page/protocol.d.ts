// What the page asks and what it gets. `api.rs` has the same questions.

/** Slot, generation and manager, like `7v1@256`. */
export type Handle = string;

export interface Switch {
  allowed: boolean;
  running: boolean;
}

export interface Usage {
  name: string;
  len: number;
  peak: number;
  capacity: number;
  bytes: number;
}

export interface Status {
  frame: number;
  paused: boolean;
  objects: Usage;
  pools: (Usage & { kind: "direct" | "packed"; has_default: boolean })[];
}

export interface Suggestion {
  list: string;
  bytes: number;
  suggested_bytes: number;
  /** The pools that are direct now, and that the list makes packed. */
  newly_packed: string[];
}

export interface System {
  id: number;
  phase: string;
  name: string;
  sets: string[];
  conditional: boolean;
  allowed: boolean;
  batch: number | null;
  /** If it is the last of its batch, why. Empty where no parallel system follows. */
  batch_end: string | null;
  /** In the latest run of its phase. */
  ran: boolean;
  /** Its time in each of the latest frames. */
  micros: number[];
}

export interface Folding {
  open_up_to: number;
  chosen: Record<Handle, boolean>;
}

export interface Row extends Switch {
  index: number;
  handle: Handle;
  parent: Handle | null;
  depth: number;
  children: number;
  open: boolean;
  name: string | null;
  components: string[];
}

export interface Field {
  /** `unit`, `none`, `bool`, `char`, `text`, `list`, `map`, `struct`, `variant`, or like `u8`. */
  kind: string;
  optional: boolean;
  text: string;
  parts: [label: string, field: Field][];
}

export type Shown =
  | { as: "fields"; root: Field; editable: boolean }
  | { as: "debug"; text: string | null; why: string };

export interface Component extends Switch {
  name: string;
  has_hooks: boolean;
  value: Shown;
}

export interface Label {
  name: string | null;
  /** Of its components, the one with the smallest capacity. */
  rarest: string | null;
}

export interface Source extends Label {
  handle: Handle;
}

export interface Incoming {
  component: string;
  cascades: boolean;
  count: number;
  is_exact: boolean;
  sources: Source[];
}

export interface GameObject extends Switch, Label {
  parent: Handle | null;
  /** What it was spawned from, with its path there, like `tank/turret`. */
  template: string | null;
  components: Component[];
  linked_from: Incoming[];
}

export interface Resource {
  name: string;
  bytes: number;
  value: Shown;
}

/** A component, or a resource if there is no handle. */
export interface Owner {
  handle?: Handle;
  name: string;
}

export interface Target extends Owner {
  path: string[];
}

export type Input = { text: string } | { json: string };

/** Each question's arguments and its answer. */
export interface Questions {
  ping: [{}, null];
  status: [{}, Status];
  capacities: [{ headroom: number }, Suggestion];
  schedule: [{}, { systems: System[]; error: string | null; room: number } | null];
  rows: [
    { search: string; folding: Folding; first: number; count: number; reveal: Handle | null },
    { total: number; rows: Row[]; folding: Folding; revealed: number | null },
  ];
  object: [{ handle: Handle }, GameObject];
  resources: [{}, Resource[]];
  /** With a `variant`, the JSON is of that variant: made up, unless the part is that now. */
  source: [{ target: Target; variant?: string }, { json: string; variants: string[] }];
  /** With `since`, the JSON that the user started from, only what differs from that is changed. */
  edit: [{ target: Target; input: Input; since?: string }, null];
  allow: [{ handle: Handle; component?: string; allowed: boolean }, null];
  add: [{ handle: Handle; component: string }, null];
  restart: [{ handle: Handle; component: string }, null];
  remove: [{ handle: Handle; component: string }, null];
  doomed: [{ handle: Handle }, { descendants: number; dependents: number }];
  destroy: [{ handle: Handle }, null];
  pause: [{ paused: boolean }, null];
  step: [{}, null];
}
