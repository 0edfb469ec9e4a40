// What the reader may see and change.
import { type Access, PANELS, type Panel } from '../state/state.js';
import { Checkbox } from '../ui/controls.js';

const LABELS: Record<Panel, string> = {
  data: 'Data',
  model: 'Model controls',
  formula: 'Formula',
  toolbar: 'Toolbar',
  equation: 'Equation',
  coefficients: 'Coefficients',
  reading: 'Reading',
  summary: 'Summary',
  anova: 'ANOVA',
  predictions: 'Predictions',
  covariance: 'Covariance',
  critical: 'Critical values',
  working: 'Working',
  plots: 'Plots',
  checks: 'Checks',
  choosing: 'Compare',
  export: 'Export',
};

const PRESETS: Record<string, readonly Panel[]> = {
  Everything: PANELS,
  Compact: ['formula', 'toolbar', 'equation', 'coefficients', 'summary', 'anova', 'predictions', 'working', 'plots'],
  'Tables only': ['coefficients', 'summary', 'anova'],
};

export function AccessChoices({ access, onChange }: { access: Access; onChange(access: Access): void }) {
  const { panels, editData, editModel } = access;
  const change = (part: Partial<Access>) => onChange({ ...access, ...part });
  const toggle = (panel: Panel, shown: boolean) =>
    change({ panels: PANELS.filter((other) => (other === panel ? shown : panels.includes(other))) });
  return (
    <div class="stack">
      <fieldset>
        <legend>Readers may change</legend>
        <div class="share-checks">
          <Checkbox checked={editData} onChange={(editData) => change({ editData })}>
            The data
          </Checkbox>
          <Checkbox checked={editModel} onChange={(editModel) => change({ editModel })}>
            The model
          </Checkbox>
        </div>
      </fieldset>
      <p class="hint">
        A lock or a hidden panel is not secrecy. Every form but static HTML carries all the data, and a reader can copy
        it and fit any model.
      </p>
      <fieldset>
        <legend>Readers see</legend>
        <div class="controls">
          {Object.entries(PRESETS).map(([name, preset]) => (
            <button
              type="button"
              class="chip"
              aria-pressed={String(preset) === String(panels)}
              onClick={() => change({ panels: [...preset] })}
            >
              {name}
            </button>
          ))}
        </div>
        <div class="share-checks">
          {PANELS.map((panel) => (
            <Checkbox checked={panels.includes(panel)} onChange={(shown) => toggle(panel, shown)}>
              {LABELS[panel]}
            </Checkbox>
          ))}
        </div>
      </fieldset>
    </div>
  );
}
