// The controls of a form, each with its label.

import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";

interface FieldProps {
  label: string;
  /** The command line's name for it, which messages use. */
  flag?: string;
  value: string;
  onChange: (value: string) => void;
}

function Labelled({ label, flag, children }: Pick<FieldProps, "label" | "flag"> & { children: ComponentChildren }) {
  return (
    <label class="field">
      <span>
        {label} {flag && <code>{flag}</code>}
      </span>
      {children}
    </label>
  );
}

export function TextField({ label, flag, value, onChange, placeholder }: FieldProps & { placeholder?: string }) {
  return (
    <Labelled label={label} flag={flag}>
      <input
        type="text"
        value={value}
        placeholder={placeholder}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
    </Labelled>
  );
}

export interface Choice {
  value: string;
  label: string;
}

export function SelectField({ label, value, onChange, choices }: FieldProps & { choices: Choice[] }) {
  return (
    <Labelled label={label}>
      <select value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {choices.map((choice) => (
          <option key={choice.value} value={choice.value}>
            {choice.label}
          </option>
        ))}
      </select>
    </Labelled>
  );
}

interface FileButtonProps {
  label: string;
  multiple?: boolean;
  onFiles: (files: File[]) => void;
}

export function FileButton({ label, multiple, onFiles }: FileButtonProps) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" onClick={() => input.current?.click()}>
        {label}
      </button>
      <input
        ref={input}
        type="file"
        hidden
        multiple={multiple}
        onChange={({ currentTarget }) => {
          onFiles([...(currentTarget.files ?? [])]);
          // Otherwise the same file could not be chosen again.
          currentTarget.value = "";
        }}
      />
    </>
  );
}

interface RunButtonProps {
  label: string;
  isRunning: boolean;
  onStop: () => void;
}

/** It submits its form. While that runs the same button stops it, so that it keeps the keyboard's focus. */
export function RunButton({ label, isRunning, onStop }: RunButtonProps) {
  return (
    <button
      type="submit"
      class={isRunning ? "main stop" : "main"}
      onClick={(event) => {
        if (!isRunning) return;
        event.preventDefault();
        onStop();
      }}
    >
      {isRunning ? "Stop" : label}
    </button>
  );
}

export function Form({ onSubmit, children }: { onSubmit?: () => void; children: ComponentChildren }) {
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit?.();
      }}
    >
      {children}
    </form>
  );
}
