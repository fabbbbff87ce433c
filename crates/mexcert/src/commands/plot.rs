//! `plot`: what goes into a picture of outcomes or Grundy values. They are played out, and no certificate stands
//! behind them.

mod sampler;

use super::error::{RequestError, Result};
use super::game::Game;
use super::rules::Rules;
use super::selection::{Selection, Skipped};
use super::sweep::NamedValues;
use super::window::{Side, Window, listed_size, size};
use mexcert_notation::show_values;
use mexcert_problem::Deadline;
use mexcert_problem::periodicity::{self, Periodicity};
use mexcert_report::{Plot, SeenPeriod, Shown};
use mexcheck_language::arithmetic::Int;
use sampler::Sampler;
use std::path::Path;

/// The most cells in one picture. Outcomes come in long runs, but nearly each Grundy value is a shape of its own.
const MAX_CELLS: u128 = 1001 * 1001;
const MAX_COLOURED_CELLS: u128 = 501 * 501;
/// The most slices that may be asked for, and the most that are shown unasked.
const MAX_PANELS: u128 = 36;
const USUAL_PANELS: u128 = 9;

pub struct Request<'a> {
    pub set: &'a [NamedValues],
    pub window: Window,
    /// Unless it is given, Grundy values are shown along one axis in normal play, and outcomes otherwise.
    pub shown: Option<Shown>,
    /// The positions at which the condition of this claim is false are marked.
    pub claim: Option<&'a str>,
}

/// A request that fits its game and the limits.
pub struct Plan<'a> {
    rules: Rules<'a>,
    sides: Vec<Side>,
    up_to: Int,
    shown: Shown,
    most_panels: usize,
}

pub struct Picture {
    pub plot: Plot,
    /// Whether there may be more slices than the plot shows.
    is_cut_short: bool,
}

impl Picture {
    /// What the user should be told about it.
    pub fn note(&self) -> Option<String> {
        let panels = self.plot.panels.len();
        let note =
            format!("note: showing the first {panels} of the slices; --slice chooses others");
        self.is_cut_short.then_some(note)
    }
}

/// Refuses a name that would mislead about the file.
pub fn check_name(path: &Path) -> Result<()> {
    match path.extension() {
        Some(extension) if extension.eq_ignore_ascii_case("svg") => Ok(()),
        _ => Err(RequestError::NotSvg(path.into()).into()),
    }
}

impl<'a> Plan<'a> {
    /// `on_skipped` is told of parameter values that the claim says nothing about.
    pub fn new(
        game: &'a Game,
        request: &Request<'a>,
        deadline: &Deadline,
        on_skipped: &mut dyn FnMut(&str, Skipped),
    ) -> Result<Plan<'a>> {
        let mut rules = Rules::new(game, request.set, deadline)?;
        if rules.coordinates().is_empty() {
            return Err(RequestError::NoCoordinate.into());
        }
        if let Some(claim) = request.claim {
            rules = with_claim(rules, claim, request.set, deadline, on_skipped)?;
        }
        let sides = request.window.sides(&rules)?;
        let free = sides.iter().filter(|side| !side.is_listed()).count();
        let shown = match request.shown {
            Some(Shown::Grundy) if rules.is_misere() => {
                return Err(RequestError::MisereGrundy.into());
            }
            Some(shown) => shown,
            None if free == 1 && !rules.is_misere() => Shown::Grundy,
            None => Shown::Outcomes,
        };
        let up_to = request.window.up_to;
        Ok(Plan {
            most_panels: most_panels(&sides, free, up_to, shown)?,
            rules,
            sides,
            up_to,
            shown,
        })
    }

    /// Works out the cells. `progress` is told now and then which tuple has been reached.
    pub fn sample(&self, deadline: &Deadline, progress: &dyn Fn(&[Int])) -> Result<Picture> {
        let rules = &self.rules;
        let stopped = |stop| rules.stopped(stop);
        let mut sampler = Sampler::new(rules, &self.sides, self.shown, deadline);
        let axes = sampler.axes(self.up_to).map_err(stopped)?;
        let slices = sampler
            .slices(&axes, self.most_panels, progress)
            .map_err(stopped)?;
        if slices.panels.is_empty() {
            return Err(RequestError::EmptyPlot.into());
        }
        let names = rules.coordinates();
        let mut plot = Plot {
            title: title(rules),
            shown: self.shown,
            axes: axes.iter().map(|index| names[*index].clone()).collect(),
            side: self.up_to as usize + 1,
            panels: slices.panels,
            marks: marks(rules),
            caption: rules.claim.and_then(|claim| rules.game.file.caption(claim)),
            period: None,
        };
        plot.period = plot.sequence().and_then(|values| seen_period(&values));
        Ok(Picture {
            plot,
            is_cut_short: slices.is_cut_short,
        })
    }
}

/// The rules with the claim to mark, which may have parameters of its own.
fn with_claim<'a>(
    rules: Rules<'a>,
    claim: &'a str,
    set: &[NamedValues],
    deadline: &Deadline,
    on_skipped: &mut dyn FnMut(&str, Skipped),
) -> Result<Rules<'a>> {
    let selection = Selection {
        claims: vec![claim.into()],
        set: set.to_vec(),
        up_to: None,
    };
    let instances =
        selection.instances(rules.game, deadline.host(), deadline.left(), on_skipped)?;
    let question = &instances[0].question;
    let params = &question.parameters.names;
    if instances.len() > 1 || question.text.set.len() < params.len() {
        return Err(RequestError::MarkNeedsValues {
            claim: claim.into(),
            params: params.clone(),
        }
        .into());
    }
    let rules = rules.with_claim(claim, question)?;
    if rules.problem.statement.free.is_empty() {
        return Err(RequestError::MarksNothing(claim.into()).into());
    }
    Ok(rules)
}

/// How many panels there may be, if those that were asked for fit. So many sides are `free` to be an axis.
fn most_panels(sides: &[Side], free: usize, up_to: Int, shown: Shown) -> Result<usize> {
    if free == 0 {
        return Err(RequestError::NoAxis.into());
    }
    let asked = listed_size(sides);
    if asked > MAX_PANELS {
        return Err(RequestError::ManySlices(MAX_PANELS).into());
    }
    let panel_cells = size(&vec![Side::UpTo(up_to); free.min(2)]);
    let most_cells = if shown == Shown::Grundy && free > 1 {
        MAX_COLOURED_CELLS
    } else {
        MAX_CELLS
    };
    if panel_cells.saturating_mul(asked) > most_cells {
        return Err(RequestError::LargePlot(most_cells).into());
    }
    Ok(USUAL_PANELS.min(most_cells / panel_cells).max(asked) as usize)
}

fn title(rules: &Rules) -> String {
    let mut parts = vec![rules.problem.statement.game.name.clone()];
    if !rules.params.is_empty() {
        parts.push(show_values(rules.values(), ", "));
    }
    if rules.is_misere() {
        parts.push("misère play".into());
    }
    parts.join(", ")
}

/// What the marks mean.
fn marks(rules: &Rules) -> Option<String> {
    let claim = rules.claim?;
    Some(if rules.problem.statement.claim.fails {
        format!("counterexamples for {claim}")
    } else {
        format!("counterexamples to {claim}")
    })
}

/// The periodic part must fill half of the sequence and hold three periods, so that chance is an unlikely cause.
fn seen_period(values: &[u32]) -> Option<SeenPeriod> {
    let found = periodicity::find(values, |Periodicity { preperiod, period }| {
        let tail = values.len() - preperiod;
        tail >= preperiod && tail >= 3 * period
    })?;
    Some(SeenPeriod {
        preperiod: found.preperiod,
        length: found.period,
    })
}

#[cfg(test)]
mod tests {
    use super::seen_period;

    fn seen(values: &[u32]) -> Option<(usize, usize)> {
        seen_period(values).map(|seen| (seen.preperiod, seen.length))
    }

    #[test]
    fn it_finds_the_least_preperiod_and_period() {
        assert_eq!(seen(&[7, 1, 0, 0, 2, 0, 0, 2, 0, 0, 2, 0]), Some((2, 3)));
        assert_eq!(seen(&[4, 4, 4]), Some((0, 1)));
    }

    #[test]
    fn a_short_run_is_no_period() {
        assert_eq!(seen(&[]), None);
        assert_eq!(seen(&[0]), None);
        assert_eq!(seen(&[0, 1, 0, 1, 0]), None);
        assert_eq!(seen(&[1, 2, 3, 4, 5, 0, 0, 0, 0]), None);
    }
}
