//! An automaton as a picture, and as a file for the theorem prover Walnut.

use crate::shown::{Shown, State};
use layout::backends::svg::SVGWriter;
use layout::core::base::Orientation;
use layout::core::color::Color;
use layout::core::geometry::Point;
use layout::core::style::StyleAttr;
use layout::std_shapes::shapes::{Arrow, Element, ShapeKind};
use layout::topo::layout::VisualGraph;
use mexcert_guessing::walnut::name;
use mexcert_guessing::{Numeration, Subject, ValueAutomaton};
use std::collections::BTreeMap;

/// Nobody could follow a picture with more.
const MAX_ARROWS: usize = 120;
const LETTERS_PER_LINE: usize = 2;

pub fn numeration(numeration: Numeration) -> String {
    match numeration {
        Numeration::Base(base) => format!("base {base}"),
        Numeration::Fibonacci => "Fibonacci numeration".into(),
        Numeration::Supplied(_) => {
            let places = numeration.places().take(5);
            let places: Vec<String> = places.map(|place| place.to_string()).collect();
            format!("the numeration with places {} and so on", places.join(", "))
        }
    }
}

/// How many states the picture and the file have.
pub fn states(automaton: &ValueAutomaton, subject: Subject) -> usize {
    Shown::of(automaton, subject).states.len()
}

/// A letter, as its digit in each coordinate, and the number of the shown state that it leads to.
struct Transition {
    digits: Vec<String>,
    target: usize,
}

fn transitions(automaton: &ValueAutomaton, state: &State) -> Vec<Transition> {
    let mut transitions = Vec::new();
    for (letter, target) in state.next.iter().enumerate() {
        if let Some(target) = *target {
            let digits = automaton
                .digits(letter as u32)
                .iter()
                .map(u32::to_string)
                .collect();
            transitions.push(Transition { digits, target });
        }
    }
    transitions
}

/// One for P belongs in Walnut's `Automata Library`, and one for Grundy values in its `Word Automata Library`.
pub fn walnut(automaton: &ValueAutomaton, subject: Subject) -> String {
    let system = format!("msd_{}", name(automaton.numeration));
    let mut lines = vec![vec![system; automaton.tracks].join(" ")];
    for (number, state) in Shown::of(automaton, subject).states.iter().enumerate() {
        lines.push(format!("\n{number} {}", state.value));
        for Transition { digits, target } in transitions(automaton, state) {
            lines.push(format!("{} -> {target}", digits.join(" ")));
        }
    }
    lines.join("\n") + "\n"
}

/// SVG, with the states numbered as for Walnut. There is none if the automaton is too large to read.
pub fn drawing(automaton: &ValueAutomaton, subject: Subject) -> Option<String> {
    let states = Shown::of(automaton, subject).states;
    let arrows = arrows(automaton, &states);
    if arrows.len() > MAX_ARROWS {
        return None;
    }
    let mut graph = VisualGraph::new(Orientation::TopToBottom);
    let start = graph.add_node(start_label());
    let mut nodes = Vec::new();
    for (number, state) in states.iter().enumerate() {
        nodes.push(graph.add_node(circle(number, state, subject)));
    }
    graph.add_edge(Arrow::simple(""), start, nodes[0]);
    for ((from, to), letters) in arrows {
        let lines = letters.chunks(LETTERS_PER_LINE).map(|line| line.join(", "));
        let label = lines.collect::<Vec<_>>().join("\n");
        graph.add_edge(Arrow::simple(&label), nodes[from], nodes[to]);
    }
    let mut svg = SVGWriter::new();
    graph.do_it(false, false, false, &mut svg);
    Some(svg.finalize())
}

/// The letters that lead from one state to another, by the numbers of the two.
fn arrows(automaton: &ValueAutomaton, states: &[State]) -> BTreeMap<(usize, usize), Vec<String>> {
    let has_long_digits = automaton.numeration.radix() > 10;
    let separator = if has_long_digits { ":" } else { "" };
    let mut arrows: BTreeMap<_, Vec<String>> = BTreeMap::new();
    for (number, state) in states.iter().enumerate() {
        for Transition { digits, target } in transitions(automaton, state) {
            let letters = arrows.entry((number, target)).or_default();
            letters.push(digits.join(separator));
        }
    }
    arrows
}

fn start_label() -> Element {
    let no_outline = StyleAttr {
        line_width: 0,
        ..StyleAttr::simple()
    };
    element(ShapeKind::new_box("start"), no_outline)
}

fn circle(number: usize, state: &State, subject: Subject) -> Element {
    let (label, colour) = match (subject, state.value) {
        (Subject::Outcome, 1) => (format!("{number}: P"), "lightskyblue"),
        (Subject::Outcome, _) => (number.to_string(), "white"),
        (Subject::Grundy, value) => (format!("{number}: g={value}"), "white"),
    };
    let filled = StyleAttr {
        fill_color: Some(Color::fast(colour)),
        ..StyleAttr::simple()
    };
    element(ShapeKind::new_circle(&label), filled)
}

fn element(shape: ShapeKind, style: StyleAttr) -> Element {
    Element::create(shape, style, Orientation::LeftToRight, Point::new(64., 64.))
}
