//! An automaton as a picture, and as a file for the theorem prover Walnut.

use crate::shown::{Shown, State};
use layout::backends::svg::SVGWriter;
use layout::core::base::Orientation;
use layout::core::color::Color;
use layout::core::geometry::Point;
use layout::core::style::StyleAttr;
use layout::std_shapes::shapes::{Arrow, Element, ShapeKind};
use layout::topo::layout::VisualGraph;
use mexcert_guessing::{Numeration, Subject, ValueAutomaton};
use std::collections::BTreeMap;

/// Nobody could follow a picture with more.
const MAX_ARROWS: usize = 120;
const LETTERS_PER_LINE: usize = 2;

pub fn numeration(numeration: Numeration) -> String {
    match numeration {
        Numeration::Base(base) => format!("base {base}"),
        Numeration::Fibonacci => "Fibonacci numeration".into(),
    }
}

/// How many states the picture and the file have.
pub fn states(automaton: &ValueAutomaton, subject: Subject) -> usize {
    Shown::of(automaton, subject).states.len()
}

/// Each letter as its digits, with the number of the shown state that it leads to.
fn transitions(automaton: &ValueAutomaton, next: &[Option<usize>]) -> Vec<(Vec<String>, usize)> {
    let radix = automaton.numeration.radix() as usize;
    let digits = |letter: usize| {
        (0..automaton.tracks as u32)
            .rev()
            .map(|place| (letter / radix.pow(place) % radix).to_string())
            .collect()
    };
    let targets = next.iter().enumerate();
    targets
        .filter_map(|(letter, target)| Some((digits(letter), (*target)?)))
        .collect()
}

/// One for P belongs in Walnut's `Automata Library`, and one for Grundy values in its `Word Automata Library`.
pub fn walnut(automaton: &ValueAutomaton, subject: Subject) -> String {
    let system = match automaton.numeration {
        Numeration::Base(base) => format!("msd_{base}"),
        Numeration::Fibonacci => "msd_fib".into(),
    };
    let (shown, mut lines) = (
        Shown::of(automaton, subject).states,
        vec![vec![system; automaton.tracks].join(" ")],
    );
    for (number, state) in shown.iter().enumerate() {
        lines.push(format!("\n{number} {}", state.value));
        let line =
            |(digits, target): (Vec<String>, usize)| format!("{} -> {target}", digits.join(" "));
        lines.extend(transitions(automaton, &state.next).into_iter().map(line));
    }
    lines.join("\n") + "\n"
}

/// SVG, with the states numbered as for Walnut. There is none if the automaton is too large to read.
pub fn drawing(automaton: &ValueAutomaton, subject: Subject) -> Option<String> {
    let (shown, mut arrows) = (
        Shown::of(automaton, subject).states,
        BTreeMap::<_, Vec<String>>::new(),
    );
    let between = if automaton.numeration.radix() > 10 {
        ":"
    } else {
        ""
    };
    for (number, state) in shown.iter().enumerate() {
        for (digits, target) in transitions(automaton, &state.next) {
            arrows
                .entry((number, target))
                .or_default()
                .push(digits.join(between));
        }
    }
    if arrows.len() > MAX_ARROWS {
        return None;
    }
    let mut graph = VisualGraph::new(Orientation::TopToBottom);
    let mut node = |shape, look| {
        graph.add_node(Element::create(
            shape,
            look,
            Orientation::LeftToRight,
            Point::new(64., 64.),
        ))
    };
    let filled = |name| StyleAttr {
        fill_color: Some(Color::fast(name)),
        ..StyleAttr::simple()
    };
    let start = node(
        ShapeKind::new_box("start"),
        StyleAttr {
            line_width: 0,
            ..StyleAttr::simple()
        },
    );
    let circle = |(number, state): (usize, &State)| match (subject, state.value) {
        (Subject::Outcome, 1) => node(
            ShapeKind::new_circle(&format!("{number}: P")),
            filled("lightskyblue"),
        ),
        (Subject::Outcome, _) => node(ShapeKind::new_circle(&number.to_string()), filled("white")),
        (Subject::Grundy, value) => node(
            ShapeKind::new_circle(&format!("{number}: g={value}")),
            filled("white"),
        ),
    };
    let nodes: Vec<_> = shown.iter().enumerate().map(circle).collect();
    graph.add_edge(Arrow::simple(""), start, nodes[0]);
    for ((from, to), letters) in arrows {
        let lines: Vec<String> = letters
            .chunks(LETTERS_PER_LINE)
            .map(|line| line.join(", "))
            .collect();
        graph.add_edge(Arrow::simple(&lines.join("\n")), nodes[from], nodes[to]);
    }
    let mut svg = SVGWriter::new();
    graph.do_it(false, false, false, &mut svg);
    Some(svg.finalize())
}
