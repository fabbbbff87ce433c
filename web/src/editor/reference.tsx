// The language in brief.

const FORMS: [form: string, meaning: string][] = [
  ["game nim", "The name comes first."],
  ["param k where k >= 1", "A parameter. A claim covers all its values unless it says otherwise."],
  ["position (x, y) where y <= x", "A position is a tuple of natural numbers."],
  ["position (x[1..n])", "A list of n of them. x[i := u] replaces one entry."],
  ["move (u, y) for 0 <= u < x", "A move is legal if it leads to a position."],
  ["move (a) + (n - a) for 1 <= a < n", "A move may leave a sum of positions."],
  ["octal 0.77", "An octal game, in place of position and move."],
  ["play misere", "The last player to move loses."],
  ["let f(x) = x div k", "An abbreviation."],
  ["claim c for k = 5: P iff x = y", "P says that the player to move loses, and N that they win."],
  ["claim c: grundy = x xor y where y > 0", "A claim about Grundy values, at some of the positions."],
  ["claim c: fails P iff x = y", "The condition is false somewhere, at each parameter value."],
  ["+ - * div mod xor min max abs", "Arithmetic on integers. A comment starts with #."],
  ["and or not implies iff exists all", "Logic, as in: exists 0 <= t <= x: t * t = x"],
];

export function Reference() {
  return (
    <details class="reference">
      <summary>How to write a game</summary>
      <dl tabIndex={0}>
        {FORMS.map(([form, meaning]) => (
          <div key={form}>
            <dt>
              <code>{form}</code>
            </dt>
            <dd>{meaning}</dd>
          </div>
        ))}
      </dl>
    </details>
  );
}
