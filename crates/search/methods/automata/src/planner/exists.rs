//! The steps for an `exists` and its body.

use super::Planner;
use crate::construct::layers::accepting_nothing;
use crate::construct::shadow::hide_witness;
use crate::error::Obstacle;
use mexcert_problem::Stop;
use mexcheck::proof::automata::Step;
use mexcheck::proof::automata::formula::Formula;
use mexcheck::proof::automata::track::Track;

impl Planner<'_> {
    /// The body's step has to read the witness and at least one more track, if only idly.
    ///
    /// A body that does not mention its witness may also stand outside the `exists`, and then takes that track along. True
    /// and false stand in many places, so they get another step afterwards.
    pub(super) fn project(
        &mut self,
        formula: Formula,
        witness: Track,
        body: Formula,
    ) -> Result<(), Stop> {
        let fewest_tracks = [Track::Free(0), witness];
        if body == Formula::FALSE {
            self.restate_false(&fewest_tracks)?;
            self.hide_last_track(formula, body)?;
            return self.restate_false(&[]);
        }
        self.give_step(body, &[])?;
        let tracks = &self.steps.relation(body).tracks;
        if tracks.last() > Some(&witness) {
            return Err(Obstacle::IdleVariable.into());
        }
        if tracks.last() != Some(&witness) || tracks.len() == 1 {
            self.give_step(body, &fewest_tracks)?;
        }
        self.hide_last_track(formula, body)?;
        if body == Formula::TRUE {
            self.restate_false(&fewest_tracks)?;
            self.restate_false(&[])?;
        }
        Ok(())
    }

    fn hide_last_track(&mut self, formula: Formula, body: Formula) -> Result<(), Stop> {
        let relation = self.steps.relation(body);
        let tracks = relation.tracks[..relation.tracks.len() - 1].to_vec();
        let projection = hide_witness(&relation.automaton, self.radix, self.fuel)?;
        self.steps.add(Step {
            formula,
            tracks,
            automaton: projection.automaton,
            shadows: projection.shadows,
        })
    }

    fn restate_false(&mut self, tracks: &[Track]) -> Result<(), Stop> {
        self.steps.add(Step {
            formula: Formula::FALSE,
            tracks: tracks.to_vec(),
            automaton: accepting_nothing(tracks.len()),
            shadows: Vec::new(),
        })
    }
}
