// The types that the modules share, and the shapes of the server's answers. Times are in seconds, lengths in canvas px.

type Json = null | boolean | number | string | Json[] | JsonObject;
type JsonObject = { [name: string]: Json };
/** The way from a root to a value. */
type Path = (string | number)[];
type Phase = 'in' | 'loop' | 'out';
type Point = [number, number];
/** Left, top, right and bottom. */
type Bounds = [number, number, number, number];
/** Three columns of three, in turn. */
type Matrix = number[];

/** What is selected. A layer is known by its path in the file, such as `['layers', 2, 'group', 0]`. */
interface Chosen {
  /** The one that the inspector shows. */
  layer: Path;
  /** All that are selected, if there are several. */
  layers?: Path[];
  /** Counts from the layer. */
  preset?: Path;
  track?: number;
  key?: number;
}

interface View {
  element: HTMLElement;
  update(): void;
}

/** What a control shows and changes. */
interface Binding {
  get(): Json | undefined;
  /** Nothing removes the value. */
  set(value: Json | undefined): void;
  /** What is in effect while there is no value, or while it names a parameter. */
  fallback?(): Json | undefined;
  /** What would be in effect without the value, where `fallback` follows the value. */
  usual?(): Json | undefined;
}

/** The file's text, and that of the scene on which it is shown if it is a preset. */
interface Source {
  text: string;
  stage: string;
}

interface Problem {
  message: string;
  help?: string | null;
  span?: [number, number] | null;
}

interface Schema {
  $ref?: string;
  $defs?: Record<string, Schema>;
  anyOf?: Schema[];
  oneOf?: Schema[];
  type?: string | string[];
  const?: string;
  enum?: string[];
  pattern?: string;
  minimum?: number;
  properties?: Record<string, Schema>;
  items?: Schema;
  description?: string;
  default?: Json;
  examples?: Json[];
}

interface Catalog {
  presets: PresetInfo[];
  track_types: { name: string; kind: ValueKind; identity: Json; is_px: boolean }[];
  easings: Record<string, number[]>;
  targets: Target[];
  strip: { height: number; fps: number };
  scene_schema: Schema;
  preset_schema: Schema;
}

type ValueKind = 'number' | 'vector' | 'color';

interface PresetInfo {
  name: string;
  description: string;
  tags: string[];
  phase: Phase;
  source: string;
}

interface Target {
  name: string;
  description: string;
  ending: string;
}

interface ExportStatus extends Partial<Problem> {
  state: 'idle' | 'running' | 'done' | 'cancelled' | 'failed';
  done?: number;
  total?: number;
  warnings?: string[];
}

interface Outline {
  id: number;
  size: [number, number];
  fps: number;
  frames: number;
  duration: number;
  still_time: number;
  is_loop: boolean;
  warnings: string[];
  layers: LayerOutline[];
  canvas: Point;
  settings: JsonObject;
  camera: [key: number, time: number][];
  sound: { duration: number; levels: number[]; beats: number[] } | null;
  inputs: string;
  layer: number[];
  look: string;
  presets: PresetOutline[];
  cells: Cell[] | null;
}

interface Cell {
  bounds: Bounds;
  is_rtl: boolean;
  is_vertical: boolean;
  written: [number, number];
  expanded: [number, number];
}

interface LayerBox {
  layer: number[];
  bounds: Bounds | null;
  pivot: Point | null;
  transform: Matrix;
  outer: Matrix;
  is_seen: boolean;
  values: JsonObject | null;
}

type MediumKind = 'picture' | 'font' | 'sound' | 'video' | 'text' | 'preset';

interface Medium {
  name: string;
  kind: MediumKind;
  size: Point | null;
  phase: Phase | null;
}

interface LayerOutline {
  bounds: Bounds;
  position: Point;
  block: Bounds | null;
  baseline: number | null;
  transform: Matrix;
  resolved: JsonObject;
  children: LayerOutline[];
  start: number;
  end: number;
  phases: { slot: Phase | 'clip'; start: number; end: number }[];
}

interface PresetOutline {
  path: Path;
  slot: Phase | 'clip';
  start: number;
  end: number;
  reference: { name: string; arguments: [string, string][] } | null;
  source: JsonObject;
  parameters: Parameter[];
  tracks: TrackOutline[];
}

interface Parameter {
  name: string;
  type: 'number' | 'integer' | 'boolean' | 'color' | 'easing' | 'choice' | 'text';
  description?: string;
  default: number | boolean | string;
  value?: number | boolean | string;
  min?: number;
  max?: number;
  options?: string[];
}

interface TrackOutline {
  type: string;
  options: JsonObject;
  motion: TrackMotion | null;
}

interface TrackMotion {
  duration: number;
  origin: number;
  rate: number;
  keys: { time: number; value: Json; interp?: string; in_tangent?: Json; out_tangent?: Json }[];
  curves: number[][];
  runs: { text: string; times: [number, number] | null }[];
}
