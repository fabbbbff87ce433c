// The gallery.

const TEXTS = import.meta.glob<string>("../../examples/*.game", { query: "?raw", import: "default", eager: true });

export interface Game {
  id: string;
  title: string;
  text: string;
}

function example(file: string, title: string): Game {
  return { id: `example.${file}`, title, text: TEXTS[`../../examples/${file}.game`] ?? "" };
}

export const FIRST_EXAMPLE = example("chocolate_bar", "Chocolate bar: a false conjecture");

export const EXAMPLES = [
  FIRST_EXAMPLE,
  example("nim", "Nim: the place to start"),
  example("wythoff", "Wythoff: the golden ratio"),
  example("take_up_to_k", "Take up to k: every k at once"),
  example("kayles", "Kayles: an octal game"),
  example("misere_nim", "Misère Nim"),
  example("many_heaps", "Nim on a list of heaps"),
  example("mark", "Mark: a pattern in base 3"),
];
