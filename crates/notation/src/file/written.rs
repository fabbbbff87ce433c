//! Runs the writer over the declarations and the measures of a file.

use crate::ascii::AsciiNames;
use crate::declaration::Declaration;
use crate::fault::Result;
use crate::hints::Decreasing;
use crate::parse::Trees;
use crate::token::Token;
use crate::tree::Kind;
use crate::write::Writer;

pub(super) struct WrittenDeclarations {
    pub stated: Vec<Declaration>,
    /// With a further `let rec` for each `decreasing`, which no statement holds.
    pub with_hints: Vec<Declaration>,
    pub decreasing: Vec<Decreasing>,
}

pub(super) fn write_declarations<'t>(
    trees: &'t Trees,
    writer: &mut Writer<'t>,
    names: &AsciiNames,
) -> Result<WrittenDeclarations> {
    let mut stated = Vec::new();
    let mut with_hints = Vec::new();
    let mut decreasing = Vec::new();
    let mut hint_names = names.unused("decreasing");
    let groups = trees
        .declarations
        .chunk_by(|a, b| a.kind == Kind::Recursive && b.kind == Kind::Recursive);
    for (number, group) in groups.enumerate() {
        let mut hints = Vec::new();
        for tree in group {
            let Some(tokens) = writer.declaration(tree)? else {
                continue;
            };
            let declaration = Declaration {
                tokens: names.respell(tokens),
                group: (tree.kind == Kind::Recursive).then_some(number),
            };
            with_hints.push(declaration.clone());
            stated.push(declaration);
            if let Some(hint) = tree.child(Kind::Decreasing) {
                decreasing.push(Decreasing::write(tree, hint, writer, names)?);
                let name = hint_names.next().expect("the unused names have no end");
                hints.push(Declaration {
                    tokens: names.respell(writer.decreasing(tree, hint, &name)?),
                    group: Some(number),
                });
            }
        }
        if !hints.is_empty() {
            // A plain `let` keeps them from counting towards the size of the group.
            let name = hint_names.next().expect("the unused names have no end");
            with_hints.push(Declaration {
                tokens: Token::all_made(&format!("let {name} = 0"), &group[0].place),
                group: None,
            });
            with_hints.append(&mut hints);
        }
    }
    Ok(WrittenDeclarations {
        stated,
        with_hints,
        decreasing,
    })
}

pub(super) fn write_measures<'t>(
    trees: &'t Trees,
    writer: &mut Writer<'t>,
    names: &AsciiNames,
) -> Result<Vec<Vec<Vec<Token>>>> {
    let mut measures = Vec::new();
    for tree in &trees.measures {
        let mut terms = Vec::new();
        for term in tree.children() {
            if term.kind != Kind::FullStop {
                terms.push(names.respell(writer.expression(term)?));
            }
        }
        measures.push(terms);
    }
    Ok(measures)
}
