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

    // Owed by a region in which play ends.
    Descends,

    // Owed by a recursive function.
    CallsDescend,
    Equation,
    Ensures,

    // Owed by a fact.
    FactDefined,
    Fact,

    // Owed by a formula for the multiples of a root.
    RootDefined,
    RootAdds,
    RootSquares,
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
            Self::CallsDescend => "calls-descend",
            Self::Equation => "equation",
            Self::Ensures => "ensures",
            Self::Descends => "descends",
            Self::FactDefined => "fact-defined",
            Self::Fact => "fact",
            Self::RootDefined => "root-defined",
            Self::RootAdds => "root-adds",
            Self::RootSquares => "root-squares",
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
            Self::CallsDescend => {
                "all is defined in the domain, and each call stays in it and is lower"
            }
            Self::Equation => "the formula satisfies the function's equation",
            Self::Ensures => "the function's value is as promised, if those of lower calls are",
            Self::Descends => "the move stays in the region and lowers the measure",
            Self::FactDefined => "the lemma is defined at all natural numbers",
            Self::Fact => "the lemma is true at all natural numbers",
            Self::RootDefined => "the formula gives a natural number at each natural number",
            Self::RootAdds => "the formula of a sum is the sum of the formulas, or one more",
            Self::RootSquares => {
                "the formula, applied twice, nearly multiplies by the number under the root"
            }
        }
    }
}
