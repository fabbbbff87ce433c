// Tabs that the arrow keys go through. Every panel stays mounted, so that its work goes on out of sight.

import type { ComponentChildren } from "preact";

interface Props<Name extends string> {
  panels: Record<Name, ComponentChildren>;
  current: Name;
  onChoose: (name: Name) => void;
}

export function Tabs<Name extends string>({ panels, current, onChoose }: Props<Name>) {
  const names = Object.keys(panels) as Name[];

  function onKeyDown(event: KeyboardEvent): void {
    const index = names.indexOf(current);
    const targets: Record<string, number> = {
      ArrowLeft: index - 1,
      ArrowRight: (index + 1) % names.length,
      Home: 0,
      End: -1,
    };
    const target = targets[event.key];
    const name = target === undefined ? undefined : names.at(target);
    if (name === undefined) return;
    event.preventDefault();
    onChoose(name);
    focusTab(name);
  }

  return (
    <>
      <div class="tabs" role="tablist" aria-label="What to do" onKeyDown={onKeyDown}>
        {names.map((name) => (
          <button
            key={name}
            type="button"
            role="tab"
            id={`tab-${name}`}
            aria-controls={`panel-${name}`}
            aria-selected={name === current}
            tabIndex={name === current ? 0 : -1}
            onClick={() => onChoose(name)}
          >
            {name}
          </button>
        ))}
      </div>
      {names.map((name) => (
        <div
          key={name}
          class="panel"
          role="tabpanel"
          id={`panel-${name}`}
          aria-labelledby={`tab-${name}`}
          hidden={name !== current}
        >
          {panels[name]}
        </div>
      ))}
    </>
  );
}

export function focusTab(name: string): void {
  document.getElementById(`tab-${name}`)?.focus();
}
