//! The statement's recursive functions, as definitions by `recursive` of `Mexcert/Meaning.lean`.

use super::print::{Level, Printer, Text};
use super::signature;
use crate::syntax::{Part, bodies};

/// The definitions of the groups that the printer has called, each after those that it calls.
pub fn definitions(printer: &mut Printer) -> Vec<String> {
    // A `let` may call a function, and so comes after them all.
    printer.lets = &[];
    let mut written = Vec::new();
    add_called(printer, &mut written);
    written.into_iter().map(|(_, text)| text).collect()
}

fn add_called(printer: &mut Printer, written: &mut Vec<(usize, String)>) {
    for place in std::mem::take(&mut printer.called_groups) {
        if written.iter().all(|(other, _)| *other != place) {
            let text = definition(printer, place);
            add_called(printer, written);
            written.push((place, text));
        }
    }
}

fn definition(printer: &mut Printer, place: usize) -> String {
    let group = &printer.groups[place];
    printer.siblings = &group.names;
    let recurrence = &group.recurrence;
    // A call is translated only if the bodies can be.
    let bodies = bodies(&group.first).unwrap_or_default();
    let (mut calls, mut cases, mut functions) = (String::new(), Vec::new(), String::new());
    for (index, body) in bodies.iter().enumerate() {
        printer.scoped(|printer| {
            let arguments = printer.bind_all(&group.first.group().0[index].arguments);
            let head = format!("{}{} : Int", group.names[index], signature(&arguments));
            let list = Text::list(&arguments).at(Level::Atom);
            let body = printer.part(Part::Term(body)).at(Level::Binder);
            calls += &format!("  let {head} := call {index} {list}\n");
            cases.push(format!("fun | {list} => {body}\n       | _ => 0"));
            functions += &format!("\n\ndef {head} := recursive {recurrence} {index} {list}");
        });
    }
    format!(
        "def {recurrence} : Recurrence := fun call =>\n{calls}  [{}]{functions}",
        cases.join(",\n   ")
    )
}
