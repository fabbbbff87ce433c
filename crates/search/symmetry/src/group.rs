//! The renamings of one obligation that are worth a premise.
//!
//! For each coordinate in turn, with the earlier ones kept in place, there is one for each coordinate that it can go
//! to. Every symmetry is a product of those. Their premises already pick one position out of each set of images whose
//! coordinates all differ, so the other products are given only if they are few.

use crate::graph::Graph;
use crate::matching::{Images, matching};
use mexcert_problem::{Fuel, Stop};

const MAX_LISTED: usize = 48;

/// For each coordinate, the symmetries that move it and keep the earlier ones in place.
pub struct Group(Vec<Vec<Images>>);

impl Group {
    pub fn of(graph: &Graph, fuel: &mut Fuel) -> Result<Group, Stop> {
        let mut by_coordinate = Vec::new();
        let mut coloured = graph.plain();
        for coordinate in 0..graph.free {
            coloured.refine(fuel)?;
            let marked = coloured.marking(coordinate);
            let mut moving = Vec::new();
            for image in coordinate + 1..graph.free {
                if coloured.colours[image] == coloured.colours[coordinate] {
                    moving.extend(matching(marked.clone(), coloured.marking(image), fuel)?);
                }
            }
            by_coordinate.push(moving);
            coloured = marked;
        }
        Ok(Group(by_coordinate))
    }

    pub fn has_every_order(&self) -> bool {
        let mut from_the_last = self.0.iter().rev().enumerate();
        from_the_last.all(|(later, moving)| moving.len() == later)
    }

    pub fn generators(&self) -> Vec<Images> {
        self.0.concat()
    }

    /// Every symmetry but the identity, unless they are many.
    pub fn members(&self) -> Option<Vec<Images>> {
        let sizes = self.0.iter().map(|moving| moving.len() + 1);
        if sizes.fold(1, usize::saturating_mul) > MAX_LISTED {
            return None;
        }
        let mut products: Vec<Images> = Vec::new();
        for moving in self.0.iter().rev() {
            let keeping = products.clone();
            for second in moving {
                products.push(second.clone());
                for first in &keeping {
                    let pairs = first.iter().map(|(var, image)| (*var, second[image]));
                    products.push(pairs.collect());
                }
            }
        }
        Some(products)
    }
}
