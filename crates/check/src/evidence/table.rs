//! Evidence `table`: outcomes and Grundy values of single positions.
//!
//! Each entry follows by the definition of P, N or `grundy` from earlier entries alone. So every value in the table is
//! defined and right, whether or not play ends elsewhere.

use crate::prelude::*;
use crate::statement::show_follower;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Entry {
    P(Losing),
    N(Row),
    /// A position with no follower, which is N in misere play.
    Terminal(Vec<Number>),
    /// A position and its Grundy value.
    Grundy(Vec<Number>, u32),
}

/// A P-position and its follower table. A follower that is already known to be N needs no row.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Losing {
    pub at: Vec<Number>,
    pub followers: Vec<Row>,
}

/// An N-position, its reply, and the witness that the reply is legal: a move, counted from 1, and its choices.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Row {
    pub at: Vec<Number>,
    pub reply: Vec<Number>,
    #[serde(rename = "move")]
    pub rule: usize,
    pub choices: Vec<Number>,
}

objects!(Losing, Row);

struct Table<'a> {
    game: &'a Game,
    machine: Machine<'a>,
    known: Known,
}

/// What the entries so far have established.
#[derive(Default)]
struct Known {
    is_p: HashMap<Vec<Int>, bool>,
    grundy: HashMap<Vec<Int>, u32>,
}

pub fn check(context: &mut Context, goal: &Goal, entries: &[Entry]) -> Result<()> {
    context.used.insert("table");
    let mut table = Table {
        game: &context.statement.game,
        machine: context.machine()?,
        known: Known::default(),
    };
    for entry in entries {
        match entry {
            Entry::P(losing) => table.followers(losing)?,
            Entry::N(row) => table.reply(row)?,
            Entry::Terminal(at) => table.terminal(at)?,
            Entry::Grundy(at, value) => table.mex(at, *value)?,
        }
    }
    let Known { is_p, grundy } = table.known;
    context.conclude(
        goal,
        &mut |op, at| match (op, is_p.get(at), grundy.get(at)) {
            (Op::P, Some(is_p), _) => Ok((*is_p).into()),
            (Op::Grundy, _, Some(value)) => Ok((*value).into()),
            _ => reject!(
                "consult",
                "the claim consults {}, which the table leaves out",
                show(at)
            ),
        },
    )
}

impl Known {
    /// The Grundy value of a sum is the xor of those of its parts.
    fn grundy(&self, follower: &[Vec<Int>]) -> Option<u32> {
        follower
            .iter()
            .try_fold(0, |sum, part| Some(sum ^ self.grundy.get(part)?))
    }

    fn is_p(&self, follower: &[Vec<Int>]) -> Option<bool> {
        if let [position] = follower {
            self.is_p.get(position).copied()
        } else {
            Some(self.grundy(follower)? == 0)
        }
    }
}

impl Table<'_> {
    /// Rule `position`: entries are about positions.
    fn position(&mut self, at: &[Number]) -> Result<Vec<Int>> {
        let at = ints(at);
        self.machine.budget.reserve(128 + 32 * at.len() as u64)?;
        let is_position =
            self.machine
                .satisfies(&self.game.coordinates, &at, &self.game.position)?;
        ensure!(is_position, "position", "{} is not a position", show(&at));
        Ok(at)
    }

    /// Rule `reply`: a position is N if a legal move leads to a position already known to be P.
    fn reply(&mut self, row: &Row) -> Result<()> {
        let (from, to) = (self.position(&row.at)?, [ints(&row.reply)]);
        let played = self.machine.play(
            self.game,
            &from,
            self.game.rule(row.rule)?,
            &ints(&row.choices),
        );
        let legal = played
            .map_err(|error| error.at(&from))?
            .is_some_and(|follower| follower == to);
        ensure!(
            legal,
            "reply",
            "this move and its choices do not lead from {} to {}",
            show(&from),
            show(&to[0])
        );
        let is_p = self.known.is_p(&to) == Some(true);
        ensure!(
            is_p,
            "reply",
            "{} has the reply {}, which no earlier entry shows to be P",
            show(&from),
            show(&to[0])
        );
        self.known.is_p.insert(from, false);
        Ok(())
    }

    /// Rule `followers`: a position is P if all its followers are N, and in misere play it has one.
    fn followers(&mut self, losing: &Losing) -> Result<()> {
        let from = self.position(&losing.at)?;
        losing
            .followers
            .iter()
            .try_for_each(|row| self.reply(row))?;
        let mut rows: HashSet<_> = losing
            .followers
            .iter()
            .map(|row| vec![ints(&row.at)])
            .collect();
        let (at, mut terminal) = (show(&from), true);
        self.machine.followers(self.game, &from, &mut |follower| {
            let is_n = self.known.is_p(&follower) == Some(false);
            ensure!(
                is_n,
                "followers",
                "{at} has the follower {}, not shown to be N",
                show_follower(&follower)
            );
            rows.remove(&follower);
            terminal = false;
            Ok(())
        })?;
        if let Some(row) = rows.iter().min() {
            reject!(
                "followers",
                "{} is not a follower of {at}",
                show_follower(row)
            );
        }
        ensure!(
            !(terminal && self.game.misere),
            "followers",
            "{at} has no follower, so in misere play it is N"
        );
        self.known.is_p.insert(from, true);
        Ok(())
    }

    /// Rule `terminal`: in misere play a position with no follower is N.
    fn terminal(&mut self, at: &[Number]) -> Result<()> {
        let from = self.position(at)?;
        ensure!(
            self.game.misere,
            "terminal",
            "in normal play a position with no follower is P"
        );
        self.machine.followers(self.game, &from, &mut |follower| {
            reject!(
                "terminal",
                "{} has the follower {}",
                show(&from),
                show_follower(&follower)
            )
        })?;
        self.known.is_p.insert(from, false);
        Ok(())
    }

    /// Rule `mex`: the Grundy value is the least natural number that no follower has.
    fn mex(&mut self, at: &[Number], value: u32) -> Result<()> {
        let from = self.position(at)?;
        ensure!(
            !self.game.misere,
            "mex",
            "Grundy values are defined for normal play only"
        );
        let mut seen = HashSet::new();
        self.machine.followers(self.game, &from, &mut |follower| {
            let Some(value) = self.known.grundy(&follower) else {
                reject!(
                    "mex",
                    "{} has the follower {}, with no earlier value",
                    show(&from),
                    show_follower(&follower)
                );
            };
            seen.insert(value);
            Ok(())
        })?;
        let mex = (0..).take_while(|value| seen.contains(value)).count();
        ensure!(
            mex == value as usize,
            "mex",
            "{} has the Grundy value {mex}, not {value}",
            show(&from)
        );
        self.known.is_p.insert(from.clone(), value == 0);
        self.known.grundy.insert(from, value);
        Ok(())
    }
}
