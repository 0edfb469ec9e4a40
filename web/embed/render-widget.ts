// Binds an element to an anywidget model.
import { inlineLauncher } from '../engine/launch-inline.js';
import { ATTRIBUTE_NAMES } from './attributes.js';
import { defineCalculator, TAG } from './calculator-element.js';
import type { Widget } from './widget-types.js';

export const renderWidget: Widget['render'] = ({ model, el }) => {
  defineCalculator(inlineLauncher);
  const calculator = document.createElement(TAG);
  // JupyterLab takes its shortcuts before any element sees the keys, unless it finds this.
  calculator.dataset.lmSuppressShortcuts = 'true';

  const copiers = [...ATTRIBUTE_NAMES, 'src', 'state', 'data'].map((name) => {
    const key = name.replaceAll('-', '_');
    const copy = () => {
      const value = model.get(key) ?? model.get(name) ?? '';
      const isList = Array.isArray(value) && name !== 'predict';
      const text = isList ? value.join(' ') : typeof value === 'object' ? JSON.stringify(value) : String(value);
      if (name === 'data') calculator.data = text;
      else if (text) calculator.setAttribute(name, text);
      else calculator.removeAttribute(name);
    };
    copy();
    model.on(`change:${key}`, copy);
    return { key, copy };
  });

  // Only a widget that declares `result` has a kernel that wants it.
  if (model.get('result') !== undefined) {
    const send = (result: object) => {
      model.set('result', result);
      model.save_changes?.();
    };
    calculator.addEventListener('betahat-model', ({ detail }) => send(detail.model));
    calculator.addEventListener('betahat-error', () => send({}));
  }
  el.append(calculator);

  return () => {
    calculator.remove();
    try {
      for (const { key, copy } of copiers) model.off?.(`change:${key}`, copy);
    } catch {
      // MyST's model has an `off` that only throws, and is dropped with its page.
    }
  };
};
