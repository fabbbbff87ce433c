//! Some rows of a table, with the short terms that formulas are made of and their values on those rows.

use super::column::Column;
use super::short_terms::{Coordinates, Residue, residues, scaled};
use super::write::number;
use crate::table::Table;
use mexcert_problem::scatter::Scatter;
use mexcert_problem::{Fuel, Stop};
use mexcheck_language::fold::fold_term;
use mexcheck_language::tree::{Condition, Term};

/// The sample has the table's first rows, and so many scattered ones with the value 0 and as many without.
const FIRST_ROWS: usize = 600;
const SCATTERED: usize = 200;
/// These are always among the moduli, whatever the rules.
const COMMON_MODULI: [i64; 3] = [2, 3, 4];
const MAX_MODULI: usize = 7;

/// Its rows are numbered from 0, and not as in the table.
pub struct Sample {
    /// The table's value in each row.
    pub values: Vec<i64>,
    limit: i64,
    pub coordinates: Vec<Column>,
    /// Each is constant.
    pub moduli: Vec<Column>,
    /// Coordinates, and their sums, differences and extremes.
    pub plain: Vec<Column>,
    /// Those, their doubles and their `floor_phi`s.
    pub scaled: Vec<Column>,
    /// Remainders of the plain terms.
    pub residues: Vec<Residue>,
    /// What a nim-sum may be taken of.
    pub operands: Vec<Column>,
    /// All of the above and more, easiest to read first.
    pub terms: Vec<Column>,
    /// Conditions that split the positions in two.
    pub guards: Vec<Column<Condition>>,
}

impl Sample {
    /// `also` are rows of the table that it must have. A table with no row or no coordinate has no sample.
    pub fn new(table: &Table, also: &[usize], fuel: &mut Fuel) -> Result<Option<Sample>, Stop> {
        if table.values().is_empty() || table.instance.dimension() == 0 {
            return Ok(None);
        }
        let rows = sampled_rows(table, also);
        let columns = coordinate_columns(table, &rows);
        let moduli = moduli(table, &columns[0]);
        let coordinates = Coordinates::new(&columns);
        let cells = (columns.len() + 4 * coordinates.pair_count()) * rows.len();
        fuel.burn((10 * table.values().len() + 2500 * cells) as u64)?;

        let plain = coordinates.plain();
        let scaled = scaled(&plain);
        let residues = residues(&plain, &moduli);
        let operands = coordinates.operands(&moduli);
        let mut terms = [&scaled[..], &operands].concat();
        terms.extend(residues.iter().map(|residue| residue.column.clone()));
        Ok(Some(Sample {
            values: rows.iter().map(|row| table.values()[*row].into()).collect(),
            limit: table.limit() as i64,
            terms: coordinates.with_rarer_terms(terms, &plain, &moduli),
            guards: coordinates.guards(),
            coordinates: columns,
            moduli,
            plain,
            scaled,
            residues,
            operands,
        }))
    }

    pub fn rows(&self) -> Vec<usize> {
        (0..self.values.len()).collect()
    }

    /// Whether the row lies so far out that what holds only near the origin has ended.
    pub fn is_far(&self, row: usize) -> bool {
        self.coordinates
            .iter()
            .any(|x| !self.is_small(x.values[row]))
    }

    /// Whether a constant is small enough not to come from where the table ends.
    pub fn is_small(&self, constant: i64) -> bool {
        constant.abs() <= (self.limit / 4).clamp(1, 100)
    }
}

fn sampled_rows(table: &Table, also: &[usize]) -> Vec<usize> {
    let values = table.values();
    let mut rows: Vec<usize> = (0..values.len().min(FIRST_ROWS)).collect();
    rows.extend(also);
    let (zero, nonzero): (Vec<usize>, Vec<usize>) =
        (0..values.len()).partition(|row| values[*row] == 0);
    let mut scatter = Scatter::new();
    for alike in [zero, nonzero] {
        if !alike.is_empty() {
            rows.extend((0..SCATTERED).map(|_| alike[scatter.below(alike.len())]));
        }
    }
    rows.sort_unstable();
    rows.dedup();
    rows
}

fn coordinate_columns(table: &Table, rows: &[usize]) -> Vec<Column> {
    let mut columns = Vec::new();
    for (index, formula) in table.instance.coordinates().into_iter().enumerate() {
        let values = rows.iter().map(|row| table.position(*row)[index] as i64);
        columns.push(Column {
            formula,
            values: values.collect(),
            uses: 1 << (index % 64),
        });
    }
    columns
}

/// The factors in the rules and their successors, and the common moduli. Those in the parameters come first, so that a
/// formula found at one value may serve at others.
fn moduli(table: &Table, model: &Column) -> Vec<Column> {
    let mut candidates = Vec::new();
    for factor in table.instance.factors() {
        let successor = fold_term(factor.clone() + Term::number(1));
        candidates.extend([factor, successor]);
    }
    let place = candidates.len().min(MAX_MODULI - COMMON_MODULI.len());
    candidates.splice(place..place, COMMON_MODULI.map(number));

    let mut moduli: Vec<Column> = Vec::new();
    for candidate in candidates {
        if let Some(value) = table.instance.constant(&candidate)
            && (2..table.limit()).contains(&value)
            && moduli.iter().all(|old| old.values[0] != value as i64)
        {
            moduli.push(model.constant(candidate, value as i64));
        }
    }
    moduli.truncate(MAX_MODULI);
    moduli
}
