// After a reload, JupyterLab's outputs look for their widgets ten times a second, for two seconds.
// If a busy page restores the widgets just as that time runs out, an output says "model not found"
// for good. This has each such output drawn again.

const WIDGET = "application/vnd.jupyter.widget-view+json";
const LOOKS_EVERY_MS = 100;

interface Output {
  data: Record<string, { model_id?: string } | undefined>;
  metadata: object;
  setData(options: { data: object; metadata: object }): void;
}

/** Only the manager of a notebook in JupyterLab has a `context`. */
interface Manager {
  context?: {
    model: { cells: Iterable<{ outputs?: { length: number; get(at: number): Output } }> };
  };
  restoredStatus: boolean;
  restored: { connect(listener: () => void): void };
  has_model(id: string): boolean;
  get_model(id: string): Promise<{ views?: object }>;
}

const watched = new WeakSet<Manager>();

export function redrawAfterRestore(candidate: unknown): void {
  const manager = candidate as Manager | undefined;
  if (!manager?.context || watched.has(manager)) return;
  watched.add(manager);
  // By then, each output has had its last look.
  const soon = () => setTimeout(() => void redraw(manager), LOOKS_EVERY_MS);
  if (manager.restoredStatus) soon();
  else manager.restored.connect(soon);
}

async function redraw(manager: Manager): Promise<void> {
  const stranded = [];
  for (const { outputs } of manager.context?.model.cells ?? []) {
    for (let index = 0; outputs && index < outputs.length; index++) {
      const output = outputs.get(index);
      const id = output.data[WIDGET]?.model_id;
      if (!id || !manager.has_model(id)) continue;
      if (!Object.keys((await manager.get_model(id)).views ?? {}).length) stranded.push(output);
    }
  }
  for (const output of stranded) output.setData({ data: output.data, metadata: output.metadata });
}
