//! Turns a lemma as the user states it into one that the checker takes, with a guide to its proof.

use mexcert_problem::expr::mentions;
use mexcert_notation::{Excerpt, Lemma as Stated};
use mexcheck::Error;
use mexcheck::induction::{Lemma, Schema};
use mexcheck::language::{Expr, Scope, Var};

/// How to prove a goal.
#[derive(Clone, Default)]
pub struct Guide {
    pub induction: Vec<Var>,
    /// The variables that the lemma says to exist. In `tries` they stand for those of the induction's hypothesis.
    pub witnesses: Vec<Var>,
    pub tries: Vec<Expr>,
    /// Instances to add, of another lemma or of this one.
    pub instances: Vec<(Option<String>, Vec<Expr>)>,
    /// Whether the variables may be negative.
    pub signed: bool,
}

pub struct Hint {
    /// With no steps until it is proved.
    pub lemma: Lemma,
    pub schema: Schema,
    pub guide: Guide,
}

/// What a lemma about the parameters may assume.
pub struct Setting<'s> {
    pub params: &'s [Var],
    pub conditions: &'s [String],
}

pub fn read(stated: &Stated, scope: &mut Scope, setting: &Setting) -> Result<Hint, Error> {
    let vars = bind(&stated.variables, scope)?;
    let mut formulas = Vec::new();
    if let Some(premise) = &stated.premise {
        formulas.push(premise.parse(|text| scope.condition(text))?);
    }
    let witnesses = bind(&stated.witnesses, scope)?;
    formulas.push(stated.conclusion.parse(|text| scope.condition(text))?);
    let mut tries = terms(&stated.tries, scope)?;
    scope.hide(&witnesses);
    let mut instances = Vec::new();
    for instance in stated
        .using
        .iter()
        .filter(|instance| !instance.arguments.is_empty())
    {
        let name = instance.lemma.text();
        let other = (name != stated.name.text()).then(|| name.to_string());
        instances.push((other, terms(&instance.arguments, scope)?));
    }
    scope.hide(&vars);

    let is_mentioned = |param: &Var| formulas.iter().any(|formula| mentions(formula, *param));
    let conditions = if setting.params.iter().any(is_mentioned) {
        setting.conditions
    } else {
        &[]
    };
    let lemma = for_checker(stated, conditions);

    // The checker's reading numbers the variables afresh.
    let schema = Schema::read(scope, &lemma).map_err(|error| stated.name.error(error.message()))?;
    let renumbered = Expr::vars(&schema.vars);
    for term in instances
        .iter_mut()
        .flat_map(|(_, args)| args)
        .chain(&mut tries)
    {
        *term = term.substitute(&vars, &renumbered);
    }
    let descending = names(&stated.induction);
    let mut induction = schema.vars.clone();
    induction.retain(|var| descending.contains(&scope.names[*var]));
    let guide = Guide {
        induction,
        witnesses,
        tries,
        instances,
        signed: stated.over_integers,
    };
    Ok(Hint {
        lemma,
        schema,
        guide,
    })
}

fn bind(names: &[Excerpt], scope: &mut Scope) -> Result<Vec<Var>, Error> {
    names
        .iter()
        .map(|name| name.parse(|text| scope.bind(text)))
        .collect()
}

fn terms(terms: &[Excerpt], scope: &mut Scope) -> Result<Vec<Expr>, Error> {
    terms
        .iter()
        .map(|term| term.parse(|text| scope.term(text)))
        .collect()
}

fn names(names: &[Excerpt]) -> Vec<String> {
    names.iter().map(|name| name.text().into()).collect()
}

/// The lemma with the conditions as premises, and saying which variables are natural.
fn for_checker(stated: &Stated, conditions: &[String]) -> Lemma {
    let naturals = |vars: &[Excerpt]| -> Vec<String> {
        let natural = vars.iter().filter(|_| !stated.over_integers);
        natural
            .map(|name| format!("{} >= 0", name.text()))
            .collect()
    };
    let mut premises = [conditions, &naturals(&stated.variables)].concat();
    premises.extend(
        stated
            .premise
            .iter()
            .map(|premise| conjunct(premise.text())),
    );
    let mut conclusions = naturals(&stated.witnesses);
    conclusions.push(conjunct(stated.conclusion.text()));
    let mut statement = conclusions.join(" and ");
    if !premises.is_empty() {
        statement = format!("{} implies {statement}", premises.join(" and "));
    }

    let mut sizes = names(&stated.induction);
    if stated.over_integers {
        sizes = sizes.iter().map(|name| format!("abs({name})")).collect();
    }
    Lemma {
        name: stated.name.text().into(),
        all: names(&stated.variables),
        exists: names(&stated.witnesses),
        statement,
        measure: (!sizes.is_empty()).then(|| sizes.join(" + ")),
        steps: vec![],
    }
}

/// The condition, fit to stand beside an `and`.
pub fn conjunct(text: &str) -> String {
    let looser = ["or", "implies", "iff", "if", "exists", "all"];
    let is_loose = text
        .split(|c: char| !c.is_ascii_alphanumeric() && c != '_')
        .any(|word| looser.contains(&word));
    if is_loose {
        format!("({text})")
    } else {
        text.into()
    }
}
