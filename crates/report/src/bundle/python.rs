//! The second checker as a bundle carries it: one file, with the text of its modules in place of their import.

const PROGRAM: &str = include_str!("../../assets/verify.py");
/// The paragraph of the program that imports the modules starts with this.
const IMPORT: &str = "# The modules.";

macro_rules! modules {
    ($($name:literal),* $(,)?) => {
        [$(($name, include_str!(concat!("../../assets/verifier/", $name, ".py")))),*]
    };
}

/// The name and the text of each module. Each uses only those before it, and no two define the same name.
const MODULES: &[(&str, &str)] = &modules![
    "limits",
    "schema",
    "arithmetic",
    "trees",
    "evaluation",
    "kinds",
    "parser",
    "game",
    "writing",
    "statement",
    "listing",
    "tables",
    "periods",
    "obligations",
    "symmetry",
    "symbols",
    "normal_forms",
    "induction",
    "automata",
    "primitives",
    "formulas",
    "terms",
    "translation",
    "steps",
    "proofs",
    "lemmas",
    "cases",
    "command",
];

pub(super) fn checker() -> String {
    let mut text = String::new();
    let mut lines = PROGRAM.lines();
    for line in lines.by_ref().take_while(|line| !line.starts_with(IMPORT)) {
        text += &format!("{line}\n");
    }
    for (name, module) in MODULES {
        let rule = "=".repeat(118);
        text += &format!("\n# {rule}\n# {name}\n# {rule}\n\n");
        text += &without_own_imports(module);
    }
    for line in lines.skip_while(|line| !line.is_empty()) {
        text += &format!("{line}\n");
    }
    text
}

/// Leaves out what a module imports from the others, and the import that only the start of a file may have.
fn without_own_imports(module: &str) -> String {
    let mut text = String::new();
    let mut is_continued = false;
    for line in module.lines() {
        if is_continued {
            is_continued = line != ")";
        } else if line.starts_with("from .") || line.starts_with("from __future__") {
            is_continued = line.ends_with('(');
        } else {
            text += &format!("{line}\n");
        }
    }
    text
}
