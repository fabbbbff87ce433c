//! The lemma `recursion`, for `Mexcert/Lemmas/Recursion.lean`.

use super::{List, Model};
use crate::data::{Data, Layout, Node};
use crate::error::{NotCovered, Result};
use crate::obligations::Wanted;
use crate::setting::Setting;
use crate::syntax::{Formula, Style, Term};
use crate::valid::Valid;
use mexcheck::evidence::lemmas::RecursionText;
use mexcheck::obligation::{Obligation, ObligationKind};
use mexcheck::proof::Proof;
use mexcheck_language::meaning::Scope;
use mexcheck_language::tree::{Definition, Recursive, Var};

/// A [`RecursionText`] in the library's shapes.
struct Entry {
    arguments: Vec<Var>,
    domain: Formula,
    measure: Vec<Term>,
    ensures: Formula,
}

impl<'a> List<'a> {
    /// Returns the equation of each function.
    pub(super) fn recursion(
        &mut self,
        setting: &mut Setting,
        texts: &[RecursionText],
        owed: &[Obligation],
        by: &'a Proof,
    ) -> Result<Vec<Valid>> {
        let mut scope = self.argument.statement().scope.clone();
        scope.hide_lets();
        let first = scope
            .recursive_functions()
            .find(|function| function.definition().name == texts[0].name);
        let first = first
            .cloned()
            .ok_or(NotCovered::Lemma("recursion".into()))?;
        let entries = texts.iter().map(|text| Entry::read(&mut scope, text));
        let entries = entries.collect::<Result<Vec<Entry>>>()?;
        let name = define(setting, &first, &entries);

        let given = self.prove(setting, &wanted(&entries, owed), owed, by, Model::Plain)?;
        let all_met = given.meet(setting, &format!("{name}.obligations"));
        let (case, claim) = (setting.case(), setting.name);
        let mut facts = Vec::new();
        for (index, definition) in first.group().0.iter().enumerate() {
            let statement = format!("({case}.statement {claim} ({name}.fact {index}))");
            let proof = setting.script.prove(
                "equation",
                &format!("{statement}.Valid .plain"),
                &format!(
                    "Case.valid_of_met fun _ covers => Recursion.sound {index} ({all_met} covers)"
                ),
            );
            let fact = Valid { statement, proof };
            facts.push(self.in_model(Model::OfDerivations, setting, &fact, definition.body.size()));
        }
        Ok(facts)
    }
}

/// The checker has read the names again, so the variables are those of its obligations.
fn wanted(entries: &[Entry], owed: &[Obligation]) -> Vec<Wanted> {
    let mut list = Vec::new();
    for (number, entry) in (1..).zip(entries) {
        let own = owed
            .iter()
            .find(|obligation| obligation.move_number == Some(number));
        for kind in [ObligationKind::CallsDescend, ObligationKind::Ensures] {
            list.push(Wanted {
                kind,
                move_number: Some(number),
                vars: own
                    .map_or(&entry.arguments, |obligation| &obligation.vars)
                    .clone(),
            });
        }
    }
    list
}

fn define(setting: &mut Setting, first: &Recursive, entries: &[Entry]) -> String {
    let params = &setting.claim.params;
    let pairs: Vec<_> = entries.iter().zip(first.group().0).collect();
    setting.script.define("recursion", "Recursion", |data| {
        let [_, _, bodies] = data.recursive(first);
        let fields = [
            data.natural(first.definition().passed_params),
            bodies,
            data.list_of("Recursion.Entry", &pairs, |data, (entry, definition)| {
                entry.data(data, definition, params)
            }),
            data.natural(entries[0].measure.len()),
        ];
        data.make("Recursion.mk", &fields)
    })
}

impl Entry {
    fn read(scope: &mut Scope, text: &RecursionText) -> Result<Entry> {
        let style = Style::Statement;
        let mut arguments = Vec::new();
        for name in &text.arguments {
            arguments.push(scope.bind(name)?);
        }
        let domain = style.formula(&scope.clause(text.domain.as_deref())?)?;
        let mut measure = Vec::new();
        for term in &text.measure {
            measure.push(style.term(&scope.term(term)?)?);
        }
        let ensures = style.formula(&scope.clause(text.ensures.as_deref())?)?;
        scope.hide(&arguments);
        Ok(Entry {
            arguments,
            domain,
            measure,
            ensures,
        })
    }

    fn data(&self, data: &mut Data, definition: &Definition, params: &[Var]) -> Node {
        let layout = Layout::of(&[&self.arguments, params]);
        let fields = [
            data.natural(self.arguments.len()),
            data.boolean(definition.gives_condition),
            data.formula(&self.domain, &layout),
            data.term_list(&self.measure, &layout),
            data.formula(&self.ensures, &layout),
        ];
        data.make("Recursion.Entry.mk", &fields)
    }
}
