//! The shape of an obligation, with a colour for each variable. No renaming that is looked for changes a colour.
//!
//! Colours are refined by the places at which a variable occurs, as in a test for the isomorphism of graphs.

use mexcert_problem::{Fuel, Stop};
use mexcheck::evidence::invariant::symmetry::shape::{Label, Shape, Shapes};
use mexcheck::obligation::Obligation;
use mexcheck_language::tree::Var;
use rustc_hash::{FxBuildHasher, FxHashSet};
use std::collections::BTreeMap;
use std::hash::BuildHasher;

const FUEL_PER_NODE_READ: u64 = 150;
const FUEL_PER_NODE_REFINED: u64 = 20;

/// A hash. If two collide, the checker refuses the renaming.
pub type Colour = u64;

const FREE: Colour = 1;
const BOUND: Colour = 2;
const MARK: Colour = 3;

pub struct Graph {
    /// Each comes after its parts, and the last is the whole.
    nodes: Vec<Node>,
    /// The free variables come first, in the obligation's order.
    pub variables: Vec<Var>,
    pub free: usize,
}

struct Node {
    source: Source,
    parts: Vec<usize>,
    is_commutative: bool,
}

/// Where the colour of a node comes from, apart from its parts.
enum Source {
    /// By its index among the variables.
    Variable(usize),
    Label(Colour),
}

#[derive(Clone)]
pub struct Coloured<'g> {
    pub graph: &'g Graph,
    /// For each variable, by its index.
    pub colours: Vec<Colour>,
}

impl Graph {
    /// There is none if the obligation has a form that the checker does not rename.
    pub fn of(obligation: &Obligation, fuel: &mut Fuel) -> Result<Option<Graph>, Stop> {
        fuel.burn(FUEL_PER_NODE_READ * obligation.formula.size())?;
        let mut shapes = Shapes::default();
        if shapes
            .condition(&obligation.formula, &BTreeMap::new())
            .is_err()
        {
            return Ok(None);
        }
        let mut numbered = Vec::from_iter(shapes.into_numbers());
        numbered.sort_unstable_by_key(|(_, number)| *number);

        let mut variables = obligation.vars.clone();
        let mut nodes = Vec::new();
        for (Shape { label, parts }, _) in numbered {
            let source = match label {
                Label::Var(var) => Source::Variable(index_of(&mut variables, var)),
                _ => Source::Label(FxBuildHasher.hash_one(&label)),
            };
            nodes.push(Node {
                source,
                parts,
                is_commutative: label.is_commutative(),
            });
        }
        Ok(Some(Graph {
            nodes,
            variables,
            free: obligation.vars.len(),
        }))
    }

    /// With one colour for the free variables and one for the bound.
    pub fn plain(&self) -> Coloured<'_> {
        let mut colours = vec![FREE; self.free];
        colours.resize(self.variables.len(), BOUND);
        Coloured {
            graph: self,
            colours,
        }
    }
}

fn index_of(variables: &mut Vec<Var>, var: Var) -> usize {
    variables
        .iter()
        .position(|known| *known == var)
        .unwrap_or_else(|| {
            variables.push(var);
            variables.len() - 1
        })
}

impl Node {
    fn place_of_part(&self, index: usize) -> Colour {
        if self.is_commutative { 0 } else { index as u64 }
    }
}

impl Coloured<'_> {
    /// A copy in which this variable has a colour of its own.
    pub fn marking(&self, variable: usize) -> Self {
        let mut marked = self.clone();
        marked.colours[variable] = mix(self.colours[variable], MARK);
        marked
    }

    /// Refines the colours until no more variables are told apart. Returns the colour of the whole.
    pub fn refine(&mut self, fuel: &mut Fuel) -> Result<Colour, Stop> {
        loop {
            fuel.burn(FUEL_PER_NODE_REFINED * self.graph.nodes.len() as u64)?;
            let classes = self.classes();
            let of_nodes = self.of_nodes();
            self.add_places(&of_nodes);
            if self.classes() == classes {
                return Ok(of_nodes[of_nodes.len() - 1]);
            }
        }
    }

    fn classes(&self) -> usize {
        FxHashSet::from_iter(&self.colours).len()
    }

    fn of_nodes(&self) -> Vec<Colour> {
        let mut colours = Vec::with_capacity(self.graph.nodes.len());
        for node in &self.graph.nodes {
            let own = match node.source {
                Source::Variable(variable) => self.colours[variable],
                Source::Label(colour) => colour,
            };
            let mut parts: Colour = 0;
            for (index, part) in node.parts.iter().enumerate() {
                parts = parts.wrapping_add(mix(colours[*part], node.place_of_part(index)));
            }
            colours.push(mix(own, parts));
        }
        colours
    }

    /// Mixes into the colour of each variable all the paths that lead to it from the whole.
    fn add_places(&mut self, of_nodes: &[Colour]) {
        let mut places: Vec<Colour> = vec![0; of_nodes.len()];
        for (number, node) in self.graph.nodes.iter().enumerate().rev() {
            let here = mix(places[number], of_nodes[number]);
            if let Source::Variable(variable) = node.source {
                self.colours[variable] = here;
            }
            for (index, part) in node.parts.iter().enumerate() {
                places[*part] = places[*part].wrapping_add(mix(here, node.place_of_part(index)));
            }
        }
    }
}

/// Colours are added up, so the mixture must not be linear.
fn mix(a: Colour, b: Colour) -> Colour {
    let product = u128::from(a ^ 0x9e37_79b9_7f4a_7c15) * u128::from(b ^ 0xd1b5_4a32_d192_ed03);
    (product >> 64) as u64 ^ product as u64
}
