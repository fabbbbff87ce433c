//! The names of the obligations, and what each says.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ObligationKind {
    // Owed by every general case.
    ParamsDefined,

    // Owed by a move argument.
    MoveStated,
    StartCovered,
    EndCovered,
    MoveLegal,
    StartNeedsP,
    EndNeedsP,

    // Owed by every invariant.
    RegionDefined,
    FormulaDefined,
    MoveDefined,
    Consults,
    Follows,

    // Owed by a formula for P.
    Stable,
    NotTerminal,
    Reply,

    // Owed by a formula for the Grundy value.
    Natural,
    Changes,
    Reaches,
}

impl ObligationKind {
    /// Its name in the format reference.
    pub fn rule(self) -> &'static str {
        match self {
            Self::ParamsDefined => "params-defined",
            Self::MoveStated => "move-stated",
            Self::StartCovered => "start-covered",
            Self::EndCovered => "end-covered",
            Self::MoveLegal => "move-legal",
            Self::StartNeedsP => "start-needs-p",
            Self::EndNeedsP => "end-needs-p",
            Self::RegionDefined => "region-defined",
            Self::FormulaDefined => "formula-defined",
            Self::MoveDefined => "move-defined",
            Self::Consults => "consults",
            Self::Follows => "follows",
            Self::Stable => "stable",
            Self::NotTerminal => "not-terminal",
            Self::Reply => "reply",
            Self::Natural => "natural",
            Self::Changes => "changes",
            Self::Reaches => "reaches",
        }
    }

    /// What it says, in words.
    pub fn meaning(self) -> &'static str {
        match self {
            Self::ParamsDefined => "the conditions on the parameters are defined",
            Self::MoveStated => "the move is the one that the claim gives",
            Self::StartCovered => "the claim covers the start of the move",
            Self::EndCovered => "the claim covers the end of the move",
            Self::MoveLegal => "the move is legal",
            Self::StartNeedsP => "the body needs the start of the move to be P",
            Self::EndNeedsP => "the body needs the end of the move to be P",
            Self::RegionDefined => "it is defined which tuples are in the region",
            Self::FormulaDefined => "the formula and the measure are defined in the region",
            Self::MoveDefined => "the move is defined in the region",
            Self::Consults => "the claim is defined and consults only the region",
            Self::Follows => "the verdict follows from the formula",
            Self::Stable => "from P the move leads to N, in the region and lower",
            Self::NotTerminal => "every P-position has a follower",
            Self::Reply => "from N some move leads to P, in the region and lower",
            Self::Natural => "no value is negative",
            Self::Changes => "the move changes the value, in the region and lower",
            Self::Reaches => "some move leads to each smaller value",
        }
    }
}
