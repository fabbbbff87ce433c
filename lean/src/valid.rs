//! A statement that has been proved valid, which is what derivations and automata give.

use crate::data::Layout;
use crate::script::each;
use crate::setting::Setting;
use crate::syntax::Formula;

/// The work of comparing two obligations, for each node of one.
pub const WORK_OF_A_NODE: u64 = 4;

/// A statement in the script, and the proof that it is valid.
#[derive(Clone)]
pub struct Valid {
    pub statement: String,
    pub proof: String,
}

impl Valid {
    /// The list of the statements, and the proof that all are valid.
    pub fn all(list: &[Valid]) -> Valid {
        Valid::each("AllValid", list)
    }

    /// The same for statements that are valid in the game at their own parameters.
    pub fn all_in_game(list: &[Valid]) -> Valid {
        Valid::each("AllValidIn", list)
    }

    fn each(property: &str, list: &[Valid]) -> Valid {
        let statements: Vec<&str> = list.iter().map(|valid| valid.statement.as_str()).collect();
        let proofs: Vec<String> = list.iter().map(|valid| valid.proof.clone()).collect();
        Valid {
            statement: format!("[{}]", statements.join(", ")),
            proof: each(property, &proofs),
        }
    }
}

pub fn define_statement(setting: &mut Setting, formula: &Formula, layout: &Layout) -> String {
    setting.script.define("statement", "Statement", |data| {
        let fields = [
            data.natural(layout.vars.len()),
            data.formula(formula, layout),
        ];
        data.make("Statement.mk", &fields)
    })
}
