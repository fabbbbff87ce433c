//! The Lean file that holds the evidence of one certificate: its data, and the theorems that the checkers accept it.
//!
//! Work is estimated in milliseconds of the kernel. It decides how a check is cut up, and which checks are large.

use crate::data::{Data, Node, middle};
use crate::error::Result;
use mexcheck_language::arithmetic::Int;

/// The kernel frees its memory only between theorems, so none should have much more work than this.
const WORK_OF_A_THEOREM: u64 = 3_000;
/// A certificate with more work than this is large.
pub const LARGE_WORK: u64 = 100_000;

/// Who runs the checkers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Checking {
    Kernel,
    /// Compiled code checks large certificates, and the kernel the others.
    NativeIfLarge,
}

/// How a certificate's theorem is checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    Small,
    /// The kernel may take many minutes, or run out of memory.
    LargeForKernel,
    /// Compiled code checks it, which adds axioms.
    Native,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Evaluator {
    Kernel,
    Compiled,
}

pub struct Script {
    evaluator: Evaluator,
    text: String,
    names: usize,
    work: u64,
    /// It calls the loops that Lake compiles to machine code.
    pub has_long_period: bool,
}

impl Script {
    pub fn new(evaluator: Evaluator) -> Script {
        Script {
            evaluator,
            text: String::new(),
            names: 0,
            work: 0,
            has_long_period: false,
        }
    }

    pub fn work(&self) -> u64 {
        self.work
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    fn new_name(&mut self, stem: &str) -> String {
        self.names += 1;
        format!("{stem}{}", self.names)
    }

    /// Defines a value of the type, and returns its name.
    pub fn define(
        &mut self,
        stem: &str,
        of_type: &str,
        value: impl FnOnce(&mut Data) -> Node,
    ) -> String {
        let mut data = Data::default();
        let root = value(&mut data);
        self.add_definition(stem, of_type, &data.finish(root))
    }

    pub fn try_define(
        &mut self,
        stem: &str,
        of_type: &str,
        value: impl FnOnce(&mut Data) -> Result<Node>,
    ) -> Result<String> {
        let mut data = Data::default();
        let root = value(&mut data)?;
        Ok(self.add_definition(stem, of_type, &data.finish(root)))
    }

    /// The same for a value that is given as Lean text.
    pub fn add_definition(&mut self, stem: &str, of_type: &str, value: &str) -> String {
        let name = self.new_name(stem);
        // Compiling a large value takes longer than checking it.
        let keyword = match self.evaluator {
            Evaluator::Kernel => "noncomputable def",
            Evaluator::Compiled => "def",
        };
        self.text += &format!("{keyword} {name} : {of_type} := {value}\n\n");
        name
    }

    /// States a theorem, and returns its name.
    pub fn prove(&mut self, stem: &str, statement: &str, proof: &str) -> String {
        let name = self.new_name(stem);
        self.text += &format!("theorem {name} : {statement} :=\n  {proof}\n\n");
        name
    }

    /// The theorem that a test gives `true`.
    pub fn check(&mut self, test: &str, work: u64) -> String {
        self.work = self.work.saturating_add(work);
        let proof = match self.evaluator {
            Evaluator::Compiled if work > 0 => "by native_decide",
            _ => "by decide +kernel",
        };
        self.prove("check", &format!("{test} = true"), proof)
    }

    /// The theorem that all entries of a tree pass a test, given the work for each in the order of their keys.
    pub fn check_tree(&mut self, tree: &str, test: &str, work: &[u64]) -> String {
        self.check_subtree(tree, test, &[], work)
    }

    /// The last step of the path comes first, and `true` goes to the right.
    fn check_subtree(&mut self, tree: &str, test: &str, path: &[bool], work: &[u64]) -> String {
        let subtree = format!("({tree}.subtree {path:?})");
        let total = work.iter().sum();
        let is_cut = self.evaluator == Evaluator::Kernel && total > WORK_OF_A_THEOREM;
        let Some((before, root, after)) = middle(work).filter(|_| is_cut) else {
            return self.check(&format!("{subtree}.all ({test})"), total);
        };
        let left = self.check_subtree(tree, test, &[&[false], path].concat(), before);
        let right = self.check_subtree(tree, test, &[&[true], path].concat(), after);
        let root = self.check(&format!("{subtree}.atRoot ({test})"), *root);
        let statement = format!("{tree}.AllBelow ({test}) {path:?}");
        self.prove(
            "checks",
            &statement,
            &format!("Tree.AllBelow.join {left} {right} {root}"),
        )
    }
}

/// A list of integers as Lean text.
pub fn integers(values: &[Int]) -> String {
    format!("{values:?}")
}

/// The proof that each member of a list has a property, from the proofs for the members. `of` has `nil` and `cons`.
pub fn each(of: &str, proofs: &[String]) -> String {
    let conses: String = proofs
        .iter()
        .map(|proof| format!("{of}.cons ({proof}) <| "))
        .collect();
    format!("({conses}{of}.nil)")
}
